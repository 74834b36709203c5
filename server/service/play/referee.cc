#include "service/play/referee.h"

#include <fmt/core.h>

#include "service/support/ids.h"

namespace stonecutter::service {
namespace {

constexpr std::size_t kProgressesCached = 100'000;
// A lost race ends in a replay on the next round. More rounds would mean a fault in the store.
constexpr int kMostRounds = 4;

// The store keeps the start of a run that it already has.
RunRecord run_after(const MoveRecord& move, const ProgressKey& key,
                    const rules::RunTotals& totals) {
  RunRecord run{move.run, key, move.turn, totals.levels_beaten, totals.score, move.time};
  if (totals.ended) {
    run.last_turn = move.turn;
    run.ended = move.time;
  }
  return run;
}

}  // namespace

Referee::Referee(Store& store, Catalogue& catalogue, const Clock& clock)
    : store_(&store), catalogue_(&catalogue), clock_(&clock), cache_(kProgressesCached) {}

Task<v1::GetCurrentLevelResponse> Referee::get_current_level(
    const Caller& caller, const v1::GetCurrentLevelRequest& request) {
  const ProgressRecord progress = co_await load(progress_key(caller, request));
  v1::GetCurrentLevelResponse response;
  *response.mutable_progress() =
      progress_message(progress, *co_await catalogue_->level(progress.level));
  co_return response;
}

Task<v1::SubmitMoveResponse> Referee::submit_move(const Caller& caller,
                                                  const v1::SubmitMoveRequest& request) {
  const ProgressKey key = progress_key(caller, request);
  const rules::Move move = require_valid(wire::move_from(request.move()), "move");
  const int turn = request.turn();
  if (turn < 1)
    throw Refusal(Reason::kInvalidField,
                  rules::Fault{"turn", "must be the turn of the latest progress, 1 or more"});

  auto progress = cache_.get(key);
  for (int round = 0; round < kMostRounds; ++round) {
    if (round > 0 || !progress || progress->turn != turn) progress = co_await load(key);
    if (progress->turn != turn) co_return co_await replay(*progress, turn, move);
    if (auto response = co_await apply(std::move(*progress), move, request.move()))
      co_return std::move(*response);
  }
  throw std::runtime_error("a move's commit keeps failing although its turn is current");
}

Task<ProgressRecord> Referee::load(ProgressKey key) {
  auto progress = co_await store_->progress(key);
  if (!progress) {
    ProgressRecord first{key};
    deal(first);
    co_await store_->commit({StartProgress{std::move(first)}});
    progress = co_await store_->progress(key);
  }
  if (!progress) throw unknown_player();
  remember(*progress);
  co_return std::move(*progress);
}

Task<std::optional<v1::SubmitMoveResponse>> Referee::apply(ProgressRecord progress,
                                                           const rules::Move& move,
                                                           const v1::Move& as_sent) {
  auto level = co_await catalogue_->level(progress.level);
  auto [outcome, step] = judge_move(progress.state, *level, move);
  if (step.run && progress.run == kNoId) progress.run = new_id();
  MoveRecord record{
      progress.turn,        step.run ? progress.run : kNoId, progress.level,
      progress.state.tries, as_sent.SerializeAsString(),     outcome.SerializeAsString(),
      clock_->now()};

  ++progress.turn;
  progress.state = step.next;
  if (step.next.phase == rules::Phase::kWarmUp) progress.run = kNoId;
  if (step.deals_level) {
    deal(progress);
    level = co_await catalogue_->level(progress.level);
  }

  std::vector<Write> writes;
  if (step.run && (step.points > 0 || step.run->ended)) {
    writes.emplace_back(SaveRun{run_after(record, progress.key, *step.run)});
  }
  writes.emplace_back(RecordMove{std::move(record), progress, step.deals_level});
  if (!co_await store_->commit(std::move(writes))) co_return std::nullopt;

  v1::SubmitMoveResponse response;
  *response.mutable_outcome() = std::move(outcome);
  *response.mutable_progress() = progress_message(progress, *level);
  remember(std::move(progress));
  co_return response;
}

Task<v1::SubmitMoveResponse> Referee::replay(const ProgressRecord& progress, int turn,
                                             const rules::Move& move) {
  std::vector<MoveRecord> stored;
  if (turn < progress.turn) stored = co_await store_->moves(progress.key, {turn, turn, 1});
  if (stored.empty() || wire::move_from(stored_message<v1::Move>(stored[0].move)).value() != move) {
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
      progress_message(progress, *co_await catalogue_->level(progress.level));
  co_return response;
}

void Referee::deal(ProgressRecord& progress) {
  const auto dealt = catalogue_->deal(
      progress.key.game, rules::window_after(progress.state.levels_beaten), progress.recent);
  if (!dealt && progress.recent.empty()) {
    throw Refusal(Reason::kCatalogueEmpty,
                  "this game has no level to deal; import some or turn the generator on",
                  std::chrono::seconds(1));
  }
  // With every level retired, the player keeps the one they have rather than lose a move.
  progress.level = dealt.value_or(progress.level);
  note_dealt(progress.level, progress.recent);
}

void Referee::remember(ProgressRecord progress) {
  const ProgressKey key = progress.key;
  cache_.update(key, [&](ProgressRecord& cached) {
    if (cached.turn <= progress.turn) cached = std::move(progress);
  });
}

}  // namespace stonecutter::service
