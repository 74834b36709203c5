#include "service/boards/loaded_boards.h"

#include <algorithm>
#include <tuple>

#include "service/api/bulk_work.h"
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

// Every change is as it was when it was read, so one that a board has already does it no harm.
void LoadedBoards::apply(const Changes& changes) {
  const std::scoped_lock lock(mutex_);
  if (changes.is_snapshot) {
    boards_.clear();
    loadings_.clear();
  }
  for (const auto& [id, loaded] : boards_) loaded.board->apply(changes);
  std::erase_if(loadings_, [&](const auto& own) {
    const auto loading = own.second.lock();
    if (loading) loading->missed.push_back(changes);
    return !loading;
  });
}

Task<std::shared_ptr<LiveBoard>> LoadedBoards::get(const Caller& caller, BoardId id) {
  co_await context_.feed.catch_up_if_behind();
  auto board = find(id, caller.source);
  if (board) co_return board;
  // A small board takes one slice. Large ones are loaded one after another, for the sake of memory.
  board = co_await context_.bulk.run(caller, load_slice(*join_loading(id), caller.source));
  if (board) co_return board;
  const auto lock =
      co_await one_large_load_by_source_.lock(static_cast<std::uint64_t>(caller.source));
  const auto loading = join_loading(id);
  while (!board) board = co_await context_.bulk.run(caller, load_slice(*loading, caller.source));
  co_return board;
}

std::shared_ptr<LiveBoard> LoadedBoards::find(BoardId id, Source reader) {
  const std::scoped_lock lock(mutex_);
  const auto found = boards_.find(id);
  if (found == boards_.end()) return nullptr;
  auto& [board, last_read, sole_reader] = found->second;
  last_read = ++reads_;
  if (sole_reader != reader) sole_reader.reset();
  return board;
}

auto LoadedBoards::join_loading(BoardId id) -> std::shared_ptr<Loading> {
  const std::scoped_lock lock(mutex_);
  std::erase_if(loadings_, [](const auto& own) { return own.second.expired(); });
  auto loading = loadings_[id].lock();
  if (loading) return loading;
  loadings_[id] = loading = std::make_shared<Loading>();
  loading->id = id;
  return loading;
}

Task<std::shared_ptr<LiveBoard>> LoadedBoards::load_slice(Loading& loading, Source reader) {
  const auto lock = co_await loading.one_slice_at_a_time.lock();
  if (auto board = find(loading.id, reader)) co_return board;
  if (loading.board) co_return loading.board;
  const BoardSlice slice = co_await store_->board(loading.id, loading.next, kRowsReadInSlice);
  for (const Score& score : slice.scores) loading.standings.emplace_back(score);
  loading.moderated.insert(slice.moderated.begin(), slice.moderated.end());
  loading.next = slice.next.value_or(0);
  if (slice.next) co_return nullptr;
  make_room(reader);
  loading.board = std::make_shared<LiveBoard>(loading.id, std::move(loading.standings),
                                              std::move(loading.moderated), context_.restrictions);
  install(loading, reader);
  co_return loading.board;
}

void LoadedBoards::make_room(Source reader) {
  const Time now = context_.clock.now();
  const std::size_t room =
      (context_.games.known().size() * evidence::kCurrentKinds.size()) + kPastBoardsLoaded;
  // Freeing a large board takes a while, so that is done after the lock is let go.
  std::vector<std::shared_ptr<LiveBoard>> dropped;
  const std::scoped_lock lock(mutex_);
  const auto drop = [&](BoardId id) { dropped.push_back(boards_.extract(id).mapped().board); };

  std::map<std::int64_t, BoardId, std::greater<>> own_by_last_read;
  for (const auto& [id, loaded] : boards_) {
    if (loaded.sole_reader == reader && !id.holds(now))
      own_by_last_read.emplace(loaded.last_read, id);
  }
  for (std::size_t entries = 0; const auto& [last_read, id] : own_by_last_read) {
    entries += boards_[id].board->size();
    if (entries > kPastEntriesByAddress) drop(id);
  }
  // Past boards go first: an empty one, which costs nothing to load again, and then one that only
  // one address wants.
  const auto worth = [&](const auto& own) {
    const auto& [board, last_read, sole_reader] = own.second;
    return std::tuple(own.first.holds(now), board->size() > 0, !sole_reader, last_read);
  };
  while (boards_.size() >= room) drop(std::ranges::min_element(boards_, {}, worth)->first);
}

void LoadedBoards::install(Loading& loading, Source reader) {
  const std::scoped_lock lock(mutex_);
  // It is no longer listed if a snapshot came meanwhile, and then it cannot be brought up to date.
  const auto listed = loadings_.find(loading.id);
  if (listed == loadings_.end() || listed->second.lock().get() != &loading) return;
  loadings_.erase(listed);
  for (const Changes& changes : std::exchange(loading.missed, {})) loading.board->apply(changes);
  boards_[loading.id] = {loading.board, ++reads_, reader};
}

}  // namespace stonecutter::service
