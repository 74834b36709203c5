#include "service/play/history_handlers.h"

#include <fmt/core.h>

#include "evidence/encoding.h"
#include "evidence/receipt.h"
#include "service/api/bulk_work.h"
#include "service/limits.h"
#include "service/play/messages.h"
#include "service/play/progress_key.h"

namespace stonecutter::service {
namespace {

TurnRange turns_of(const Page& page, int earliest, int latest) {
  return {earliest, std::min(latest, to_turn(page.start_or(latest))), page.items_to_fetch()};
}

}  // namespace

HistoryHandlers::HistoryHandlers(const HandlerContext& context, PlayStore& store,
                                 std::string issuer)
    : context_(context), store_(&store), issuer_(std::move(issuer)), receipts_(kReceiptsCached) {}

Page HistoryHandlers::page_of(std::string_view list, const ProgressKey& key,
                              const auto& request) const {
  return {fmt::format("{}.{}.{}", list, context_.games.name_of(key.game), key.mode.number()),
          request.page_size(), request.page_token()};
}

Task<v1::ListRunsResponse> HistoryHandlers::list_runs(const Caller& caller,
                                                      const v1::ListRunsRequest& request) {
  const ProgressKey key = co_await progress_key(context_, caller, request);
  const Page page = page_of("runs", key, request);
  const auto lock = co_await one_page_by_player_.lock(static_cast<std::uint64_t>(caller.player));
  auto runs = co_await context_.bulk.run(caller, store_->runs(key, turns_of(page, 1, kLastTurn)));
  const Time now = context_.clock.now();
  v1::ListRunsResponse response;
  response.set_next_page_token(page.finish(runs, &RunRecord::first_turn));
  while (response.runs_size() < std::ssize(runs))
    co_await context_.bulk.compute(caller, [&] { add_runs(runs, now, response); });
  co_return response;
}

void HistoryHandlers::add_runs(const std::vector<RunRecord>& runs, Time now,
                               v1::ListRunsResponse& response) {
  std::size_t signed_count = 0;
  for (auto run = runs.begin() + response.runs_size();
       run != runs.end() && signed_count < kReceiptsSignedInSlice; ++run) {
    v1::Run& added = *response.add_runs() = to_message(*run, context_, now);
    // A studio's back end would take a receipt for a score that stands.
    if (run->status == RunStatus::kCounted && !context_.restrictions.of(run->key.player).banned &&
        (run->race == kNoId || run->place > 0))
      added.set_receipt(receipt_for(*run, signed_count));
  }
}

Task<v1::ListMovesResponse> HistoryHandlers::list_moves(const Caller& caller,
                                                        const v1::ListMovesRequest& request) {
  const ProgressKey key = co_await progress_key(context_, caller, request);
  const Page page = page_of("moves", key, request);
  RunRecord run{.first_turn = 1};
  if (!request.run_id().empty()) run = co_await own_run(key, request.run_id());
  auto moves = co_await store_->moves(
      key, turns_of(page, run.first_turn, run.ended ? run.last_turn : kLastTurn));
  v1::ListMovesResponse response;
  response.set_next_page_token(page.finish(moves, &MoveRecord::turn, &MoveRecord::size));
  for (const MoveRecord& move : moves) {
    // The run may have ended between the two reads.
    if (run.id == kNoId || move.run == run.id) *response.add_moves() = to_message(move);
  }
  co_return response;
}

std::string HistoryHandlers::receipt_for(const RunRecord& run, std::size_t& signed_count) {
  const evidence::SigningKey key = context_.keys.signing_key();
  if (auto cached = receipts_.get(key.id() + run.chain)) return std::move(*cached);

  ++signed_count;
  evidence::Receipt claims{issuer_,
                           run.key.player,
                           run.id,
                           std::string(context_.games.name_of(run.key.game)),
                           run.rules_version,
                           run.key.mode.kind,
                           run.score,
                           run.week_score,
                           run.last_turn,
                           run.last_move,
                           evidence::to_hex(run.chain),
                           run.race,
                           run.place};
  if (const auto playlist = context_.playlists.terms_of(run.key.mode).playlist) {
    claims.playlist = playlist->record.name;
    claims.board = playlist->board(playlist->schedule.day_at(run.started)).name;
    claims.levels_beaten = run.levels_beaten;
  }
  std::string receipt = evidence::sign_receipt(claims, key);
  receipts_.put(key.id() + run.chain, receipt);
  return receipt;
}

Task<RunRecord> HistoryHandlers::own_run(ProgressKey key, const std::string& run_id) {
  const auto run = co_await store_->run(parse_id(run_id));
  if (!run || run->key != key)
    throw Refusal(Reason::kNotFound,
                  rules::Fault{"runId", "you have no run with this id in this game and mode"});
  co_return *run;
}

}  // namespace stonecutter::service
