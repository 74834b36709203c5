#include "service/play/play_handlers.h"

#include <fmt/core.h>

#include "rules/run/race_clock.h"
#include "service/play/fair_play.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {
namespace {

constexpr std::size_t kProgressesCached = 200'000;
constexpr std::size_t kMostWrites = 5;  // A move, its run, two scores and a flag.

bool is_current(const std::optional<ProgressRecord>& progress, Time now) {
  return progress && (progress->key.mode != Mode::kDaily || now < evidence::end_of(progress->day));
}

evidence::JudgedMove judged_or_refused(const ProgressRecord& progress, const PlayableLevel& level,
                                       const rules::Move& move) {
  auto judged =
      evidence::judge_move(progress.key.mode, progress.state, level.dealt, move, level.solution);
  if (judged) return std::move(*judged);
  throw Refusal(judged.error().forbidden ? Reason::kMoveNotAllowed : Reason::kInvalidField,
                judged.error().fault.within("move"));
}

// `after` is the racer's progress once the move is made.
void tell_race(Race& race, const ProgressRecord& after, const rules::Move& move, bool won,
               Time time) {
  const Id player = after.key.player;
  if (after.evidence.least_milliseconds > rules::kLongestRace) {
    throw Refusal(
        Reason::kMoveNotAllowed,
        rules::Fault{
            "move",
            "with your earlier tries, it takes longer to play than the race's five minutes"});
  }
  if (std::holds_alternative<rules::Command>(move)) {
    race.leave(player, time);
  } else if (won) {
    race.beat_level(player, race.start_time() + Time::duration(after.evidence.least_milliseconds),
                    time);
  } else {
    race.miss(player, time);
  }
}

const char* verdict_of(const rules::Move& move, bool won) {
  constexpr std::array kCommands{"skip", "robot", "resign"};
  if (const auto* command = std::get_if<rules::Command>(&move))
    return kCommands.at(static_cast<std::size_t>(*command));
  return won ? "win" : "miss";
}

}  // namespace

PlayHandlers::PlayHandlers(const HandlerContext& context, Catalogue& catalogue,
                           RaceUpdater& updater, PlayCounts& plays, const Options& options)
    : context_(context),
      catalogue_(&catalogue),
      updater_(&updater),
      plays_(&plays),
      daily_sets_(context.store),
      require_identity_(options.require_identity),
      hold_flagged_(options.hold_flagged),
      cache_(kProgressesCached) {}

ProgressKey PlayHandlers::admitted_key(const Caller& caller, const auto& request) const {
  const ProgressKey key = progress_key(caller, request);
  require_known(caller.known || !require_identity_ || key.mode == Mode::kEndless);
  return key;
}

Task<v1::GetCurrentLevelResponse> PlayHandlers::get_current_level(
    const Caller& caller, const v1::GetCurrentLevelRequest& request) {
  const Time now = context_.clock.now();
  const ProgressKey key = admitted_key(caller, request);
  v1::GetCurrentLevelResponse response;
  std::optional<Race> race;
  if (key.mode == Mode::kRace) race = (co_await updater_->race_or_search(key.player, now)).race;
  if (race && race->is_waiting() && race->game() == key.game) {
    // The stored progress is still the last race's.
    response.mutable_progress()->set_turn(
        (co_await context_.store.progress(key)).value_or(ProgressRecord()).turn);
    add_race(*race, key.player, now, *response.mutable_progress());
  } else {
    *response.mutable_progress() = co_await shown(co_await load(key, now), now);
  }
  co_return response;
}

Task<v1::Progress> PlayHandlers::shown(const ProgressRecord& progress, Time now) {
  v1::Progress message = to_message(progress, *co_await catalogue_->level(progress.level), now);
  if (progress.race != kNoId)
    add_race((co_await updater_->find(progress.race, now)).value(), progress.key.player, now,
             message);
  co_return message;
}

Task<v1::SubmitMoveResponse> PlayHandlers::submit_move(const Caller& caller,
                                                       const v1::SubmitMoveRequest& request) {
  const ProgressKey key = admitted_key(caller, request);
  const Submission submission{require_valid(wire::move_from(request.move()), "move"),
                              request.move(), context_.clock.now()};
  const int turn = request.turn();
  if (turn < 1)
    require_valid(rules::Fault{"turn", "must be the turn of the latest progress, 1 or more"});

  auto progress = cache_.get(key);
  for (int round = 0; round < kMostRounds; ++round) {
    if (round > 0 || !is_current(progress, submission.time) || progress->turn != turn)
      progress = co_await load(key, submission.time);
    if (progress->turn != turn) co_return co_await answer_retry(*progress, turn, submission);
    const auto apply =
        progress->race == kNoId ? &PlayHandlers::apply_alone : &PlayHandlers::apply_in_race;
    if (auto response = co_await (this->*apply)(std::move(*progress), submission))
      co_return std::move(*response);
  }
  throw contended();
}

Task<ProgressRecord> PlayHandlers::load(ProgressKey key, Time now) {
  auto progress = co_await context_.store.progress(key);
  if (!progress && key.mode == Mode::kRace) throw not_in_race();
  // A commit here fails if another call got there first, or if the player is gone.
  for (int round = 0; !is_current(progress, now); ++round) {
    if (round == kMostRounds) throw unknown_player();
    co_await context_.store.commit(co_await fresh_start(key, progress, now));
    progress = co_await context_.store.progress(key);
  }
  remember(*progress);
  co_return std::move(*progress);
}

Task<std::vector<Write>> PlayHandlers::fresh_start(ProgressKey key,
                                                   const std::optional<ProgressRecord>& old,
                                                   Time now) {
  ProgressRecord fresh = fresh_progress(key, old);
  if (key.mode == Mode::kDaily) fresh.day = evidence::day_of(now);
  co_await deal(fresh);
  std::vector<Write> writes{write_of_fresh(std::move(fresh), old.has_value())};
  if (old && old->evidence.run != kNoId && old->state.phase == rules::Phase::kPlaying) {
    RunRecord run = run_record(*old, old->turn - 1, {old->state.levels_beaten, old->state.score});
    run.ended = evidence::end_of(old->day);
    writes.emplace_back(SaveRun{std::move(run)});
  }
  co_return writes;
}

Task<> PlayHandlers::deal(ProgressRecord& progress, std::span<const LevelNumber> race_levels) {
  const int beaten = progress.state.levels_beaten;
  const auto place = static_cast<std::size_t>(beaten);
  if (progress.key.mode == Mode::kRace) {
    if (place >= race_levels.size()) throw std::out_of_range("the race has too few levels");
    progress.level = race_levels[place];
  } else if (progress.key.mode == Mode::kDaily) {
    progress.level = (co_await daily_sets_.levels(progress.key.game, progress.day)).at(place);
  } else {
    const auto dealt =
        catalogue_->deal(progress.key.game, rules::window_after(beaten), progress.recent);
    if (!dealt && progress.recent.empty()) throw catalogue_empty();
    // With every level retired, the player keeps the one they have rather than lose a move.
    progress.level = dealt.value_or(progress.level);
    note_dealt(progress.level, progress.recent);
  }
}

PlayHandlers::Applied PlayHandlers::apply_alone(ProgressRecord progress,
                                                const Submission& submission) {
  Played played = co_await play(std::move(progress), submission);
  const bool scored = played.response.outcome().points() > 0;
  if (!co_await (scored ? context_.feed.commit_lazily(std::move(played.writes))
                        : context_.store.commit(std::move(played.writes))))
    co_return std::nullopt;
  co_return conclude(std::move(played), submission);
}

PlayHandlers::Applied PlayHandlers::apply_in_race(ProgressRecord progress,
                                                  const Submission& submission) {
  const ProgressKey key = progress.key;
  Race race = (co_await updater_->find(progress.race, submission.time)).value();
  progress.state.phase = race.phase_of(key.player, submission.time);
  // The race was read later than the progress: it may be this very move that ended it.
  if (progress.state.phase == rules::Phase::kFinished &&
      (co_await load(key, submission.time)).turn != progress.turn)
    co_return std::nullopt;
  Played played = co_await play(std::move(progress), submission, race.levels());
  race.writes().insert(race.writes().end(), played.writes.begin(), played.writes.end());
  tell_race(race, played.after, submission.move, played.response.outcome().won(), played.time);
  if (!co_await updater_->commit(race, played.time)) co_return std::nullopt;
  add_race(race, key.player, submission.time, *played.response.mutable_progress());
  co_return conclude(std::move(played), submission);
}

Task<PlayHandlers::Played> PlayHandlers::play(ProgressRecord progress, const Submission& submission,
                                              std::span<const LevelNumber> race_levels) {
  const auto level = co_await catalogue_->level(progress.level);
  evidence::JudgedMove judged = judged_or_refused(progress, *level, submission.move);
  const rules::Step& step = judged.step;
  // A verifier holds a run's times to their order and their day, even if the clock is set back.
  const Time time = std::max({submission.time, progress.evidence.last_move, Time(progress.day)});
  const bool began = step.run && progress.evidence.run == kNoId;
  if (step.run)
    progress.evidence = evidence_after(progress, {level->dealt, submission.move, judged, time});
  MoveRecord record{progress.turn,
                    step.run ? progress.evidence.run : kNoId,
                    progress.level,
                    progress.state.tries,
                    submission.as_sent.SerializeAsString(),
                    judged.outcome.SerializeAsString(),
                    time};

  ++progress.turn;
  progress.state = step.next;
  // The move goes before its run: its precondition is what shows that the player still exists.
  Played played{
      .writes = std::vector<Write>(1), .time = time, .difficulty = level->dealt.difficulty};
  if (step.run) add_run_writes(progress, began, step, played.writes);
  if (step.next.phase == rules::Phase::kWarmUp) progress.evidence = {};
  if (step.deals_level) co_await deal(progress, race_levels);
  const auto next_level = step.deals_level ? co_await catalogue_->level(progress.level) : level;
  played.writes.front() = RecordMove{std::move(record), progress,
                                     step.deals_level && progress.key.mode == Mode::kEndless};
  *played.response.mutable_outcome() = std::move(judged.outcome);
  *played.response.mutable_progress() = to_message(progress, *next_level, submission.time);
  played.after = std::move(progress);
  co_return played;
}

v1::SubmitMoveResponse PlayHandlers::conclude(Played played, const Submission& submission) {
  const ProgressKey key = played.after.key;
  const bool won = played.response.outcome().won();
  telemetry::count_move(rules::name_of(key.game), rules::mode_name(key.mode),
                        verdict_of(submission.move, won));
  if (std::holds_alternative<rules::Try>(submission.move))
    plays_->count(key.game, played.difficulty, won);
  remember(std::move(played.after));
  return std::move(played.response);
}

void PlayHandlers::add_run_writes(const ProgressRecord& after, bool began, const rules::Step& step,
                                  std::vector<Write>& writes) const {
  // A race can end with no move, so its runs are always kept up to date.
  if (!began && step.points == 0 && !step.run->ended && after.race == kNoId) return;
  const RunRecord run = run_record(after, after.turn - 1, *step.run);
  writes.reserve(kMostWrites);
  writes.emplace_back(SaveRun{run});
  if (step.points == 0) return;
  for (const SaveScore& score : scores_of(run)) writes.emplace_back(score);
  auto evidence = hand_evidence(after.evidence);
  if (!evidence) evidence = pace_evidence(after.evidence);
  if (evidence)
    writes.emplace_back(
        FlagRun{run.id, fmt::format("by turn {}, {}", run.last_turn, *evidence), hold_flagged_});
}

Task<v1::SubmitMoveResponse> PlayHandlers::answer_retry(const ProgressRecord& progress, int turn,
                                                        const Submission& submission) {
  std::vector<MoveRecord> stored;
  if (turn < progress.turn) stored = co_await context_.store.moves(progress.key, {turn, turn, 1});
  if (stored.empty() ||
      wire::move_from(stored_message<v1::Move>(stored[0].move)).value() != submission.move) {
    throw Refusal(
        Reason::kStaleTurn,
        rules::Fault{"turn",
                     fmt::format("is {} now, not {}; call GetCurrentLevel and play on from there",
                                 progress.turn, turn)});
  }
  v1::SubmitMoveResponse response;
  response.set_replayed(true);
  *response.mutable_outcome() = stored_message<v1::Outcome>(stored[0].outcome);
  *response.mutable_progress() = co_await shown(progress, submission.time);
  co_return response;
}

void PlayHandlers::remember(ProgressRecord progress) {
  const ProgressKey key = progress.key;
  cache_.update(key, [&](ProgressRecord& cached) {
    if (cached.turn <= progress.turn) cached = std::move(progress);
  });
}

}  // namespace stonecutter::service
