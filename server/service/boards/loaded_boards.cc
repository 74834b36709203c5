#include "service/boards/loaded_boards.h"

#include <algorithm>

#include "service/limits.h"

namespace stonecutter::service {

std::vector<BoardId> current_boards(const Games& games, Time now) {
  std::vector<BoardId> boards;
  for (const GameNumber game : games.known()) {
    for (const BoardKind kind : evidence::kCurrentKinds)
      boards.push_back(BoardId::at(now, kind, game));
  }
  return boards;
}

void LoadedBoards::Board::apply(BoardId id, const Changes& changes) {
  if (changes.position <= position) return;
  position = changes.position;
  for (const Restriction& changed : changes.players) ranking.remove(changed.player);
  for (const Score& score : changes.scores) {
    if (score.board != id) continue;
    // A rating may go down.
    if (id.kind == BoardKind::kRating) ranking.remove(score.player);
    ranking.offer(score);
  }
}

LoadedBoards::LoadedBoards(BoardStore& store, Feed& feed, const Games& games, const Clock& clock)
    : store_(&store),
      feed_(&feed),
      games_(&games),
      clock_(&clock),
      builder_(1, 1, WorkerPool::Priority::kNormal) {}

void LoadedBoards::apply(const Changes& changes) {
  const std::scoped_lock lock(mutex_);
  for (auto& [id, board] : boards_) board.apply(id, changes);
  if (held_back_) held_back_->push_back(changes);
}

Task<> LoadedBoards::read(BoardId id, std::function<void(const Ranking&)> look) {
  co_await feed_->catch_up_if_behind();
  if (read_loaded(id, look)) co_return;
  const auto lock = co_await loading_.lock();
  if (read_loaded(id, look)) co_return;
  hold_back_changes(true);
  try {
    BoardRecord record = co_await store_->board(id);
    Ranking ranking =
        co_await builder_.run([&] { return Ranking(std::exchange(record.scores, {})); });
    install(id, {std::move(ranking), record.position}, look);
  } catch (...) {
    hold_back_changes(false);
    throw;
  }
}

bool LoadedBoards::read_loaded(BoardId id, const std::function<void(const Ranking&)>& look) {
  const std::scoped_lock lock(mutex_);
  const auto found = boards_.find(id);
  if (found == boards_.end()) return false;
  found->second.last_read = ++reads_;
  look(found->second.ranking);
  return true;
}

void LoadedBoards::hold_back_changes(bool hold) {
  const std::scoped_lock lock(mutex_);
  held_back_ = hold ? std::optional(std::vector<Changes>()) : std::nullopt;
}

void LoadedBoards::install(BoardId id, Board board,
                           const std::function<void(const Ranking&)>& look) {
  const Time now = clock_->now();
  const std::size_t room = current_boards(*games_, now).size() + kPastBoardsLoaded;
  const std::scoped_lock lock(mutex_);
  for (const Changes& changes : *held_back_) board.apply(id, changes);
  held_back_.reset();
  board.last_read = ++reads_;
  const Ranking& ranking = boards_.emplace(id, std::move(board)).first->second.ranking;
  if (boards_.size() > room) {
    // Past boards go first, and of those an empty one, which costs nothing to load again.
    const auto worth = [&](const auto& own) {
      return std::tuple(own.first == id || own.first.holds(now), own.second.ranking.size() > 0,
                        own.second.last_read);
    };
    boards_.erase(std::ranges::min_element(boards_, {}, worth));
  }
  look(ranking);
}

}  // namespace stonecutter::service
