#include "service/boards/archive.h"

#include <algorithm>
#include <map>
#include <set>

#include "service/boards/messages.h"
#include "service/catalogue/daily_sets.h"
#include "service/play/messages.h"

namespace stonecutter::service {
namespace {

constexpr int kMostJobs = 16;

// A run that goes on may have scored again since the board was read. Those moves are left out.
void cut_at_score(std::vector<MoveRecord>& moves, BoardId board, int score) {
  const auto overshoots = [&](const MoveRecord& move) {
    if (board.holds(move.time)) score -= stored_message<v1::Outcome>(move.outcome).points();
    return score < 0;
  };
  moves.erase(std::ranges::find_if(moves, overshoots), moves.end());
}

}  // namespace

void require_public(Mode mode, Day day, Time now) {
  if (mode == Mode::kDaily && !is_public(day, now)) {
    throw Refusal(
        Reason::kNotYetPublic,
        "the daily challenge's levels and moves are secret until its day ends, at midnight UTC");
  }
}

Archive::Archive(const Shared& shared, Catalogue& catalogue)
    : shared_(shared),
      catalogue_(&catalogue),
      worker_(1, kMostJobs, WorkerPool::Priority::kNormal) {}

Task<v1::GetReplayResponse> Archive::get_replay(const Caller&,
                                                const v1::GetReplayRequest& request) {
  if (request.run_id().empty())
    require_valid(rules::Fault{"runId", "must be the runId of a board's entry"});
  const Page page("replay." + request.run_id(), request.page_size(), request.page_token());
  const auto run = co_await shared_.store.run(parse_id(request.run_id()));
  if (!run || !co_await is_on_a_board(*run))
    throw Refusal(Reason::kNotFound, rules::Fault{"runId", "no run on a board has this id"});
  const Time now = shared_.clock.now();
  require_public(run->key.mode, evidence::day_of(run->started), now);

  v1::GetReplayResponse response;
  *response.mutable_run() = to_message(*run, now);
  response.set_player_id(format_id(run->key.player));
  for (const MoveRecord& first : co_await moves_of(*run, run->first_turn, 1))
    response.set_start_tries(first.tries);
  auto moves = co_await moves_of(*run, std::max(run->first_turn, to_turn(page.start_or(0))),
                                 page.items_to_fetch());
  response.set_next_page_token(page.finish(moves, &MoveRecord::turn));
  co_await add_moves(moves, *response.mutable_moves(), *response.mutable_levels());
  co_return response;
}

Task<Archive::Contents> Archive::contents(BoardId board) {
  BoardRecord record = co_await shared_.store.board(board);
  Contents contents{board, {}, std::move(record.omissions)};
  contents.standings = co_await worker_.run([&] {
    const Ranking ranking(std::exchange(record.scores, {}));
    return ranking.slice(0, ranking.size());
  });
  if (board.mode() == Mode::kDaily) {
    for (const LevelRecord& level : co_await shared_.store.levels_of_day(board.game, board.start))
      contents.day_levels.push_back(level.id);
  }
  co_return contents;
}

Task<std::optional<Archive::Evidence>> Archive::evidence_for(const Contents& contents,
                                                             const Standing& standing,
                                                             std::size_t place) {
  const auto run = co_await shared_.store.run(standing.run);
  if (!run) co_return std::nullopt;
  auto moves = co_await moves_of(*run, run->first_turn, kLastTurn);
  // Read last: if the player is still there, so was all the rest.
  const auto players = co_await shared_.store.players({standing.player});
  if (players.empty()) co_return std::nullopt;

  Evidence found;
  v1::ExportEntry& entry = found.entry;
  *entry.mutable_entry() = to_message(standing, place, players[0].display_name);
  entry.set_start_tries(moves.empty() ? 0 : moves.front().tries);
  cut_at_score(moves, contents.board, standing.points());
  co_await add_moves(moves, *entry.mutable_moves(), *entry.mutable_levels());
  const auto replayed = co_await worker_.run(
      [&] { return evidence::replay_entry(entry, contents.board, contents.day_levels); });
  found.failure = replayed.failure;
  // The chain that was stored as the run was played is the better witness, where it is of these
  // moves.
  const bool whole = !moves.empty() && moves.back().turn == run->last_turn;
  if (!replayed.chain.empty())
    entry.set_chain(whole ? evidence::to_hex(run->chain) : replayed.chain.back());
  if (!found.failure && entry.chain() != replayed.chain.back())
    found.failure = {0, "the stored moves and levels do not give the stored hash chain"};
  co_return found;
}

Task<bool> Archive::is_on_a_board(const RunRecord& run) {
  std::map<BoardId, Standing> best;
  for (const Score& score : co_await shared_.store.scores(run.key.player)) {
    Standing& held = best.try_emplace(score.board, score).first->second;
    if (const Standing own(score); own.key < held.key) held = own;
  }
  co_return std::ranges::any_of(best, [&](const auto& own) { return own.second.run == run.id; });
}

Task<> Archive::add_moves(const std::vector<MoveRecord>& oldest_first, Moves& moves,
                          Levels& levels) {
  std::set<LevelNumber> added;
  for (const MoveRecord& move : oldest_first) {
    *moves.Add() = to_message(move);
    if (added.insert(move.level).second)
      *levels.Add() = (co_await catalogue_->level(move.level))->shown;
  }
}

Task<std::vector<MoveRecord>> Archive::moves_of(const RunRecord& run, int first_turn, int count) {
  const int last_turn = std::min(run.last_turn, to_turn(std::int64_t{first_turn} + count - 1));
  auto moves = co_await shared_.store.moves(run.key, {first_turn, last_turn, count});
  std::ranges::reverse(moves);
  co_return moves;
}

}  // namespace stonecutter::service
