#include "service/play/referee.h"

#include <fmt/core.h>

#include "service/play/fair_play.h"

namespace stonecutter::service {
namespace {

constexpr std::size_t kProgressesCached = 100'000;
// A lost race ends in a replay on the next round. More rounds would mean a fault in the store.
constexpr int kMostRounds = 4;

bool is_current(const std::optional<ProgressRecord>& progress, Time now) {
  return progress && (progress->key.mode != Mode::kDaily || now < evidence::end_of(progress->day));
}

evidence::JudgedMove judged_or_refused(const ProgressRecord& progress, const Level& level,
                                       const rules::Move& move) {
  auto judged =
      evidence::judge_move(progress.key.mode, progress.state, level.dealt, move, level.solution);
  if (judged) return std::move(*judged);
  throw Refusal(judged.error().forbidden ? Reason::kMoveNotAllowed : Reason::kInvalidField,
                judged.error().fault.within("move"));
}

}  // namespace

Referee::Referee(const Shared& shared, Catalogue& catalogue, const Options& options)
    : shared_(shared),
      catalogue_(&catalogue),
      daily_sets_(shared.store),
      require_identity_(options.require_identity),
      hold_flagged_(options.hold_flagged),
      cache_(kProgressesCached) {}

ProgressKey Referee::admitted_key(const Caller& caller, const auto& request) const {
  const ProgressKey key = progress_key(caller, request);
  if (require_identity_ && key.mode != Mode::kEndless && !caller.known) {
    throw Refusal(Reason::kIdentityRequired,
                  "this mode is for known players; sign in with an identityToken");
  }
  return key;
}

Task<v1::GetCurrentLevelResponse> Referee::get_current_level(
    const Caller& caller, const v1::GetCurrentLevelRequest& request) {
  const Time now = shared_.clock.now();
  const ProgressRecord progress = co_await load(admitted_key(caller, request), now);
  v1::GetCurrentLevelResponse response;
  *response.mutable_progress() =
      to_message(progress, *co_await catalogue_->level(progress.level), now);
  co_return response;
}

Task<v1::SubmitMoveResponse> Referee::submit_move(const Caller& caller,
                                                  const v1::SubmitMoveRequest& request) {
  const ProgressKey key = admitted_key(caller, request);
  const Submission submission{require_valid(wire::move_from(request.move()), "move"),
                              request.move(), shared_.clock.now()};
  const int turn = request.turn();
  if (turn < 1)
    require_valid(rules::Fault{"turn", "must be the turn of the latest progress, 1 or more"});

  auto progress = cache_.get(key);
  for (int round = 0; round < kMostRounds; ++round) {
    if (round > 0 || !is_current(progress, submission.time) || progress->turn != turn)
      progress = co_await load(key, submission.time);
    if (progress->turn != turn) co_return co_await replay(*progress, turn, submission);
    if (auto response = co_await apply(std::move(*progress), submission))
      co_return std::move(*response);
  }
  throw std::runtime_error("a move's commit keeps failing although its turn is current");
}

Task<ProgressRecord> Referee::load(ProgressKey key, Time now) {
  auto progress = co_await shared_.store.progress(key);
  // A commit here fails if another call got there first, or if the player is gone.
  for (int round = 0; !is_current(progress, now); ++round) {
    if (round == kMostRounds) throw unknown_player();
    co_await shared_.store.commit(co_await fresh_start(key, progress, now));
    progress = co_await shared_.store.progress(key);
  }
  remember(*progress);
  co_return std::move(*progress);
}

Task<std::vector<Write>> Referee::fresh_start(ProgressKey key,
                                              const std::optional<ProgressRecord>& old, Time now) {
  ProgressRecord fresh{
      .key = key, .turn = old ? old->turn + 1 : 1, .state = rules::first_state(key.mode)};
  if (key.mode == Mode::kDaily) fresh.day = evidence::day_of(now);
  co_await deal(fresh);
  if (!old) co_return std::vector<Write>{StartProgress{std::move(fresh)}};
  std::vector<Write> writes{AdvanceProgress{std::move(fresh)}};
  if (old->ledger.run != kNoId && old->state.phase == rules::Phase::kPlaying) {
    RunRecord run =
        run_record(key, old->ledger, old->turn - 1, {old->state.levels_beaten, old->state.score});
    run.ended = evidence::end_of(old->day);
    writes.emplace_back(SaveRun{std::move(run)});
  }
  co_return writes;
}

Task<> Referee::deal(ProgressRecord& progress) {
  const int beaten = progress.state.levels_beaten;
  if (progress.key.mode == Mode::kDaily) {
    progress.level = (co_await daily_sets_.levels(progress.key.game, progress.day))
                         .at(static_cast<std::size_t>(beaten));
    co_return;
  }
  const auto dealt =
      catalogue_->deal(progress.key.game, rules::window_after(beaten), progress.recent);
  if (!dealt && progress.recent.empty()) {
    throw Refusal(Reason::kCatalogueEmpty,
                  "this game has no level to deal; import some or turn the generator on",
                  std::chrono::seconds(1));
  }
  // With every level retired, the player keeps the one they have rather than lose a move.
  progress.level = dealt.value_or(progress.level);
  note_dealt(progress.level, progress.recent);
}

Task<std::optional<v1::SubmitMoveResponse>> Referee::apply(ProgressRecord progress,
                                                           const Submission& submission) {
  auto level = co_await catalogue_->level(progress.level);
  const evidence::JudgedMove judged = judged_or_refused(progress, *level, submission.move);
  const rules::Step& step = judged.step;
  // A verifier holds a run's times to their order and their day, even if the clock is set back.
  const Time time = std::max({submission.time, progress.ledger.last_move, Time(progress.day)});
  const bool began = step.run && progress.ledger.run == kNoId;
  if (step.run)
    progress.ledger = ledger_after(progress, {level->dealt, submission.move, judged, time});
  MoveRecord record{progress.turn,
                    step.run ? progress.ledger.run : kNoId,
                    progress.level,
                    progress.state.tries,
                    submission.as_sent.SerializeAsString(),
                    judged.outcome.SerializeAsString(),
                    time};

  ++progress.turn;
  progress.state = step.next;
  std::vector<Write> writes;
  if (step.run) add_run_writes(progress, began, step, writes);
  if (step.next.phase == rules::Phase::kWarmUp) progress.ledger = {};
  if (step.deals_level) {
    co_await deal(progress);
    level = co_await catalogue_->level(progress.level);
  }
  // The move goes first: its precondition is what shows that the player still exists.
  writes.insert(writes.begin(), RecordMove{std::move(record), progress, step.deals_level});
  auto commit = step.points > 0 ? shared_.feed.commit_lazily(std::move(writes))
                                : shared_.store.commit(std::move(writes));
  if (!co_await std::move(commit)) co_return std::nullopt;

  v1::SubmitMoveResponse response;
  *response.mutable_outcome() = judged.outcome;
  *response.mutable_progress() = to_message(progress, *level, submission.time);
  remember(std::move(progress));
  co_return response;
}

void Referee::add_run_writes(const ProgressRecord& after, bool began, const rules::Step& step,
                             std::vector<Write>& writes) const {
  if (!began && step.points == 0 && !step.run->ended) return;
  const RunRecord run = run_record(after.key, after.ledger, after.turn - 1, *step.run);
  writes.emplace_back(SaveRun{run});
  if (step.points == 0) return;
  for (const SaveScore& score : scores_of(run)) writes.emplace_back(score);
  auto evidence = hand_evidence(after.ledger);
  if (!evidence) evidence = pace_evidence(after.ledger);
  if (evidence)
    writes.emplace_back(
        FlagRun{run.id, fmt::format("by turn {}, {}", run.last_turn, *evidence), hold_flagged_});
}

Task<v1::SubmitMoveResponse> Referee::replay(const ProgressRecord& progress, int turn,
                                             const Submission& submission) {
  std::vector<MoveRecord> stored;
  if (turn < progress.turn) stored = co_await shared_.store.moves(progress.key, {turn, turn, 1});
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
  *response.mutable_progress() =
      to_message(progress, *co_await catalogue_->level(progress.level), submission.time);
  co_return response;
}

void Referee::remember(ProgressRecord progress) {
  const ProgressKey key = progress.key;
  cache_.update(key, [&](ProgressRecord& cached) {
    if (cached.turn <= progress.turn) cached = std::move(progress);
  });
}

}  // namespace stonecutter::service
