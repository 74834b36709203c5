#include "service/play/history.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "service/api/page.h"
#include "service/play/progress_key.h"
#include "service/support/ids.h"

namespace stonecutter::service {
namespace {

constexpr int kEndless = std::numeric_limits<int>::max();

Page page_of(std::string_view list, const ProgressKey& key, const auto& request) {
  return {fmt::format("{}.{}.{}", list, rules::name_of(key.game), static_cast<int>(key.mode)),
          request.page_size(), request.page_token()};
}

TurnRange turns_of(const Page& page, int earliest, int latest) {
  return {earliest, static_cast<int>(std::min<std::int64_t>(latest, page.start().value_or(latest))),
          page.items_to_fetch()};
}

v1::Run to_message(const RunRecord& run) {
  v1::Run message;
  message.set_id(format_id(run.id));
  message.set_game(wire::to_message(run.key.game));
  message.set_mode(static_cast<v1::Mode>(run.key.mode));
  message.set_score(run.score);
  message.set_levels_beaten(run.levels_beaten);
  *message.mutable_start_time() = timestamp_of(run.started);
  if (run.ended) *message.mutable_end_time() = timestamp_of(*run.ended);
  return message;
}

v1::PastMove to_message(const MoveRecord& move) {
  v1::PastMove message;
  message.set_turn(move.turn);
  message.set_level_id(move.level_id);
  *message.mutable_move() = stored_message<v1::Move>(move.move);
  *message.mutable_outcome() = stored_message<v1::Outcome>(move.outcome);
  *message.mutable_time() = timestamp_of(move.time);
  message.set_run_id(format_id(move.run));
  return message;
}

}  // namespace

Task<v1::ListRunsResponse> History::list_runs(const Caller& caller,
                                              const v1::ListRunsRequest& request) {
  const ProgressKey key = progress_key(caller, request);
  const Page page = page_of("runs", key, request);
  auto runs = co_await store_->runs(key, turns_of(page, 1, kEndless));
  v1::ListRunsResponse response;
  response.set_next_page_token(
      page.finish(runs, [](const RunRecord& run) { return run.first_turn; }));
  for (const RunRecord& run : runs) *response.add_runs() = to_message(run);
  co_return response;
}

Task<v1::ListMovesResponse> History::list_moves(const Caller& caller,
                                                const v1::ListMovesRequest& request) {
  const ProgressKey key = progress_key(caller, request);
  const Page page = page_of("moves", key, request);
  RunRecord run{.first_turn = 1};
  if (!request.run_id().empty()) run = co_await own_run(key, request.run_id());
  auto moves =
      co_await store_->moves(key, turns_of(page, run.first_turn, run.last_turn.value_or(kEndless)));
  v1::ListMovesResponse response;
  response.set_next_page_token(
      page.finish(moves, [](const MoveRecord& move) { return move.turn; }));
  for (const MoveRecord& move : moves) {
    // The run may have ended between the two reads.
    if (run.id == kNoId || move.run == run.id) *response.add_moves() = to_message(move);
  }
  co_return response;
}

Task<RunRecord> History::own_run(ProgressKey key, const std::string& run_id) {
  const auto run = co_await store_->run(parse_id(run_id).value_or(kNoId));
  if (!run || run->key != key)
    throw Refusal(Reason::kNotFound,
                  rules::Fault{"runId", "you have no run with this id in this game and mode"});
  co_return *run;
}

}  // namespace stonecutter::service
