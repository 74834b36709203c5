#include "service/boards/replay_handlers.h"

#include <algorithm>
#include <map>
#include <utility>

#include "service/api/fields.h"
#include "service/play/messages.h"
#include "service/playlists/messages.h"

namespace stonecutter::service {
namespace {

Page replay_page(const auto& request) {
  if (request.run_id().empty())
    require_valid(rules::Fault{"runId", "must be the runId of a board's entry or of a racer"});
  return {"replay." + request.run_id(), request.page_size(), request.page_token()};
}

}  // namespace

Task<v1::GetReplayResponse> ReplayHandlers::get_replay(const Caller&,
                                                       const v1::GetReplayRequest& request) {
  const Page page = replay_page(request);
  const auto run = co_await play_->run(parse_id(request.run_id()));
  if (!run || !co_await is_on_a_board(*run))
    throw Refusal(Reason::kNotFound, rules::Fault{"runId", "no run on a board has this id"});
  co_await evidence_->require_public(board_of_period(*run, context_), context_.clock.now());
  co_return co_await replay(*run, page);
}

Task<v1::AdminServiceGetReplayResponse> ReplayHandlers::get_any_replay(
    const v1::AdminServiceGetReplayRequest& request) {
  const Page page = replay_page(request);
  const auto run = co_await play_->run(parse_id(request.run_id()));
  if (!run) throw Refusal(Reason::kNotFound, rules::Fault{"runId", "no run has this id"});
  v1::AdminServiceGetReplayResponse response;
  *response.mutable_page() = co_await replay(*run, page);
  response.set_evidence(run->flag);
  co_return response;
}

Task<v1::GetReplayResponse> ReplayHandlers::replay(const RunRecord& run, const Page& page) {
  v1::GetReplayResponse response;
  const Time now = context_.clock.now();
  const ModeTerms mode = context_.playlists.terms_of(run.key.mode);
  *response.mutable_run() = to_message(run, context_, now);
  if (mode.playlist) *response.mutable_playlist() = to_message(*mode.playlist, now);
  response.set_player_id(format_id(run.key.player));
  response.set_start_tries(rules::first_tries(mode.format));
  for (const MoveRecord& first : co_await evidence_->moves_of(run, run.first_turn, 1))
    response.set_start_tries(first.tries);
  auto moves = co_await evidence_->moves_of(
      run, std::max(run.first_turn, to_turn(page.start_or(0))), page.items_to_fetch());
  std::map<LevelNumber, std::size_t> level_sizes;
  for (const MoveRecord& move : moves)
    level_sizes[move.level] = (co_await catalogue_->level(move.level))->public_message.size();
  const auto size_of = [&](const MoveRecord& move) {
    return move.size() + std::exchange(level_sizes[move.level], 0);
  };
  response.set_next_page_token(page.finish(moves, &MoveRecord::turn, size_of));
  co_await evidence_->add_moves(moves, *response.mutable_moves(), *response.mutable_levels());
  co_return response;
}

Task<bool> ReplayHandlers::is_on_a_board(const RunRecord& run) {
  if (evidence_->why_omitted(run)) co_return false;
  if (run.race != kNoId) co_return true;
  for (const BoardId board : co_await boards_->boards_of_run(run.key.player, run.id)) {
    const auto best = co_await boards_->best_score(board, run.key.player);
    if (best && best->run == run.id) co_return true;
  }
  co_return false;
}

}  // namespace stonecutter::service
