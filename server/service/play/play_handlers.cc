#include "service/play/play_handlers.h"

#include <algorithm>

#include <fmt/core.h>

#include "service/play/flags.h"
#include "service/play/messages.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {
namespace {

constexpr std::size_t kUsualMostWrites = 5;  // A move, its run, two scores and a flag.

void require_legal(const std::optional<rules::IllegalMove>& illegal) {
  if (!illegal) return;
  throw Refusal(illegal->forbidden ? Reason::kMoveNotAllowed : Reason::kInvalidField,
                illegal->fault.within("move"));
}

void require_room_for_text(const ProgressRecord& progress, const rules::Move& move) {
  if (progress.evidence.text_bytes < kMostTextInRun ||
      progress.state.phase != rules::Phase::kPlaying ||
      std::holds_alternative<rules::Command>(move))
    return;
  throw Refusal(Reason::kMoveNotAllowed,
                rules::Fault{"move", "the run's tries have reached their limit of 8 MiB; resign"});
}

Refusal stale_turn(int current, int sent) {
  return {Reason::kStaleTurn,
          rules::Fault{"turn",
                       fmt::format("is {} now, not {}; call GetCurrentLevel and play on from there",
                                   current, sent)}};
}

const char* word_for(rules::Event event) {
  if (event == rules::Event::kSkip) return "skip";
  if (event == rules::Event::kRobot) return "robot";
  if (event == rules::Event::kResign) return "resign";
  if (event == rules::Event::kRestart) return "restart";
  return event == rules::Event::kWin ? "win" : "miss";
}

}  // namespace

PlayHandlers::PlayHandlers(const HandlerContext& context, PlayStore& store, Catalogue& catalogue,
                           ProgramJudge& programs, PlayCounts& plays, const PlayModes& modes)
    : context_(context),
      store_(&store),
      catalogue_(&catalogue),
      programs_(&programs),
      plays_(&plays),
      modes_(&modes),
      progress_(store, context.feed, context.clock) {}

Task<PlayHandlers::Admission> PlayHandlers::admit(const Caller& caller, const auto& request,
                                                  Time now) const {
  const ProgressKey key = co_await progress_key(context_, caller, request);
  PlayMode mode = co_await modes_->opened(key.mode, now);
  require_known(caller.known || !mode.known_players_only);
  co_return Admission{key, context_.games.require(key.game), std::move(mode)};
}

Task<v1::GetCurrentLevelResponse> PlayHandlers::get_current_level(
    const Caller& caller, const v1::GetCurrentLevelRequest& request) {
  const Time now = context_.clock.now();
  const Admission admitted = co_await admit(caller, request, now);
  const auto& [key, game, mode] = admitted;
  v1::GetCurrentLevelResponse response;
  v1::Progress& message = *response.mutable_progress();

  std::unique_ptr<Contest> awaited;
  if (mode.contests != nullptr) awaited = co_await mode.contests->awaited_by(key, now);
  if (awaited) {
    // The stored progress is still the last contest's.
    message.set_turn((co_await store_->progress(key)).value_or(ProgressRecord()).turn);
    awaited->show(message, now);
  } else if (!mode.is_open(now)) {
    message = co_await shown_outside(admitted, now);
  } else {
    message = co_await shown(co_await progress_.resume_or_begin(mode, key, now), now);
  }
  co_return response;
}

Task<v1::Progress> PlayHandlers::shown(const ProgressRecord& progress, Time now) {
  const PlayMode mode = modes_->of(progress.key.mode);
  std::unique_ptr<Contest> contest;
  if (mode.contests != nullptr) contest = co_await mode.contests->contest_of(progress, now);
  co_return to_message(progress, mode, *co_await catalogue_->level(progress.level), contest.get(),
                       now);
}

Task<v1::Progress> PlayHandlers::shown_outside(const Admission& admitted, Time now) {
  const Playlist& playlist = *admitted.mode.playlist;
  const auto last = co_await store_->progress(admitted.key);
  if (last && playlist.has_ended(now) && last->day == playlist.current_day(now))
    co_return co_await shown(*last, now);
  co_return outside_of(admitted.mode, last.value_or(ProgressRecord()).turn, now);
}

Task<v1::SubmitMoveResponse> PlayHandlers::answer_outside(int turn, const Submission& submission) {
  const auto last = co_await store_->progress(submission.key);
  if (auto response = last ? co_await replay(*last, turn, submission) : std::nullopt)
    co_return std::move(*response);
  throw Refusal(Reason::kMoveNotAllowed,
                rules::Fault{"move", submission.mode.playlist->has_ended(submission.time)
                                         ? "the playlist has ended"
                                         : "the playlist has not started; wait for its startTime"});
}

Task<v1::SubmitMoveResponse> PlayHandlers::submit_move(const Caller& caller,
                                                       const v1::SubmitMoveRequest& request) {
  const Time now = context_.clock.now();
  Admission admitted = co_await admit(caller, request, now);
  rules::Move move = require_valid(admitted.game.codec->move_from(request.move()), "move");
  Submission submission{std::move(admitted), caller, std::move(move), request.move(), now};
  PlayMode& mode = submission.mode;
  const int turn = request.turn();
  if (turn < 1)
    require_valid(rules::Fault{"turn", "must be the turn of the latest progress, 1 or more"});

  auto progress = progress_.cached(mode, submission.key, now);
  for (int round = 0; round < kMostRounds; ++round) {
    if (!mode.is_open(now)) co_return co_await answer_outside(turn, submission);
    if (round > 0 || !progress || progress->turn != turn)
      progress = co_await progress_.resume_or_begin(mode, submission.key, now);
    if (progress->turn != turn) {
      auto response = co_await replay(*progress, turn, submission);
      if (!response) throw stale_turn(progress->turn, turn);
      co_return std::move(*response);
    }
    if (auto response = co_await apply(std::move(*progress), submission))
      co_return std::move(*response);
    if (!mode.playlist) continue;
    // It may be that another replica has closed it.
    co_await context_.feed.catch_up();
    mode = modes_->of(mode.id);
  }
  throw contended();
}

Task<std::optional<v1::SubmitMoveResponse>> PlayHandlers::apply(ProgressRecord progress,
                                                                Submission& submission) {
  const PlayMode& mode = submission.mode;
  const Time now = submission.time;
  std::unique_ptr<Contest> contest;
  if (mode.contests != nullptr) {
    contest = co_await mode.contests->contest_of(progress, now);
    progress.state.phase = contest->phase(now);
    // The contest was read later than the progress: it may be this very move that ended it.
    if (progress.state.phase == rules::Phase::kFinished &&
        (co_await progress_.resume_or_begin(mode, submission.key, now)).turn != progress.turn)
      co_return std::nullopt;
  }

  auto level = co_await catalogue_->level(progress.level);
  const evidence::DealtLevel& dealt = level->dealt;
  const rules::RunState before = progress.state;
  const rules::Turn turn{mode.format,      before,          dealt.puzzle,
                         dealt.difficulty, submission.move, level->solution};
  const rules::TryToJudge found = rules::find_try(turn);
  require_legal(found.illegal);
  require_room_for_text(progress, submission.move);
  std::optional<rules::Verdict> verdict;
  if (found.attempt != nullptr && submission.game.has_program()) {
    verdict = co_await ask_program_once(progress, dealt, *found.attempt, submission);
  } else if (found.attempt != nullptr) {
    verdict = rules::judge(dealt.puzzle, *found.attempt, found.assist);
  }
  const rules::PlayedTurn result = rules::finish_turn(turn, std::move(verdict));
  require_legal(result.illegal);
  // A verifier holds a run's times to their order and their period, even if the clock is set back.
  const PlayedMove played{
      submission.game,
      mode,
      dealt,
      turn,
      result,
      std::max({now, progress.evidence.last_move, mode.schedule.start_of(progress.day)})};

  v1::SubmitMoveResponse response;
  *response.mutable_outcome() = to_message(submission.game, submission.move, result);
  auto writes = co_await advance(progress, submission, played, response.outcome(), contest.get());
  // It is read before the commit, since a move that is stored must not be answered with an error.
  const auto next = result.step.deals_level ? co_await catalogue_->level(progress.level) : level;

  std::optional<FlagRun> flag;
  if (const auto* last = std::get_if<FlagRun>(&writes.back())) flag = *last;
  const Source source = submission.caller.source;
  if (!co_await (contest ? contest->commit(std::move(writes), played.time, source)
                         : context_.feed.commit(std::move(writes), source)))
    co_return std::nullopt;
  *response.mutable_progress() = to_message(progress, mode, *next, contest.get(), now);
  count(submission, played);
  if (flag) report_flag(*flag, submission.game.name(), "pace");
  progress_.remember(std::move(progress));
  co_return response;
}

Task<rules::Verdict> PlayHandlers::ask_program_once(const ProgressRecord& progress,
                                                    const evidence::DealtLevel& level,
                                                    const rules::Try& attempt,
                                                    Submission& submission) {
  using enum ProgramJudge::Question::Kind;
  if (!submission.verdict) {
    submission.verdict = co_await programs_->judge(
        {submission.game, submission.caller, progress.turn == 1 ? kFirstMove : kLaterMove,
         progress.level, level, attempt, submission.time});
  }
  co_return *submission.verdict;
}

Task<std::vector<Write>> PlayHandlers::advance(ProgressRecord& progress,
                                               const Submission& submission,
                                               const PlayedMove& played, const v1::Outcome& outcome,
                                               Contest* contest) const {
  const rules::Step& step = played.result.step;
  const bool begins_run = step.run && progress.evidence.run == kNoId;
  const std::int64_t pace_before = progress.evidence.pace;
  if (step.run) progress.evidence = evidence_after(progress, played);
  // While the run's time stands still for a clock that was set back, no move can seem too quick.
  if (played.time > submission.time) progress.evidence.pace = pace_before;
  if (step.run && outcome.has_custom() && submission.mode.is_ranked())
    progress.evidence.text_bytes += static_cast<std::int64_t>(outcome.ByteSizeLong());
  if (contest != nullptr)
    contest->add_move(progress, played.level.puzzle, played.result, played.time);
  submission.mode.levels->note_move(progress, played.level.difficulty, played.result);
  MoveRecord record{
      progress.turn,        step.run ? progress.evidence.run : kNoId, progress.level,
      progress.state.tries, submission.as_sent.SerializeAsString(),   outcome.SerializeAsString(),
      played.time};
  const bool restarts = rules::is_command(submission.move, rules::Command::kRestart);
  ++progress.turn;
  progress.state = step.next;

  // The move goes before its run: its precondition is what shows that the player still exists.
  std::vector<Write> writes(1);
  // A contest can end with no move, so its runs are always kept up to date.
  if (step.run && (begins_run || played.result.won() || step.run->ended || contest != nullptr)) {
    RunRecord run = run_record(progress, record.turn, *step.run);
    run.rules_version = submission.game.rules().version();
    run.ending = ending_of(played);
    writes.reserve(kUsualMostWrites);
    add_run_writes(run, step.points > 0, progress, submission.mode, writes);
  }
  if (auto flag =
          step.points > 0 ? check_pace(progress, record.turn, submission.mode) : std::nullopt)
    writes.emplace_back(std::move(*flag));

  if (step.next.phase == rules::Phase::kWarmUp || restarts) progress.evidence = {};
  if (step.deals_level)
    co_await (contest != nullptr ? contest : submission.mode.levels)
        ->deal(submission.mode, progress);
  writes.front() =
      RecordMove{std::move(record), progress, step.deals_level && progress.latest_levels == 0};
  co_return writes;
}

void PlayHandlers::count(const Submission& submission, const PlayedMove& played) {
  telemetry::count_move(submission.game.name(), rules::mode_name(submission.key.mode.kind),
                        word_for(played.result.event));
  if (std::holds_alternative<rules::Try>(submission.move))
    plays_->count(submission.key.game, played.level.difficulty, played.result.won());
}

Task<std::optional<v1::SubmitMoveResponse>> PlayHandlers::replay(const ProgressRecord& progress,
                                                                 int turn,
                                                                 const Submission& submission) {
  std::vector<MoveRecord> stored;
  if (turn < progress.turn) stored = co_await store_->moves(progress.key, {turn, turn, 1});
  if (stored.empty() ||
      value_of(submission.game.codec->move_from(stored_message<v1::Move>(stored[0].move)),
               "a stored move is one of its game") != submission.move)
    co_return std::nullopt;
  v1::SubmitMoveResponse response;
  response.set_replayed(true);
  *response.mutable_outcome() = stored_message<v1::Outcome>(stored[0].outcome);
  *response.mutable_progress() = co_await shown(progress, submission.time);
  co_return response;
}

}  // namespace stonecutter::service
