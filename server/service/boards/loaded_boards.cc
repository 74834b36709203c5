#include "service/boards/loaded_boards.h"

#include <algorithm>
#include <tuple>

#include "service/api/bulk_work.h"
#include "service/limits.h"

namespace stonecutter::service {

// Every change is as it was when it was read, so one that a board has already does it no harm.
void LoadedBoards::apply(const Changes& changes) {
  const std::scoped_lock lock(mutex_);
  if (changes.is_snapshot) {
    boards_.clear();
    loadings_.clear();
  }
  if (changes.players.empty()) {
    // Of many boards, few have news.
    std::set<BoardId> changed;
    for (const Score& score : changes.scores) changed.insert(score.board);
    for (const Rescored& own : changes.rescored) changed.insert(own.board);
    for (const BoardId id : changed) {
      if (const auto found = boards_.find(id); found != boards_.end())
        found->second.board->apply(changes);
    }
  } else {
    for (const auto& [id, loaded] : boards_) loaded.board->apply(changes);
  }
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

Task<bool> LoadedBoards::load_next_playlist_board() {
  if (!yet_to_load_)
    yet_to_load_ = current_playlist_boards(context_.playlists, context_.clock.now());
  if (yet_to_load_->empty()) co_return false;
  co_await get({}, yet_to_load_->back());
  yet_to_load_->pop_back();
  co_return true;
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
  make_room(loading.id, reader);
  loading.board = std::make_shared<LiveBoard>(loading.id, std::move(loading.standings),
                                              std::move(loading.moderated), context_.restrictions);
  install(loading, reader);
  co_return loading.board;
}

bool LoadedBoards::is_current(BoardId id, Time now) const {
  if (id.playlist == kNoPlaylist) return id.holds(now);
  const auto playlist = context_.playlists.get(id.playlist);
  return playlist->is_open(now) && playlist->current_day(now) == id.start;
}

void LoadedBoards::make_room(BoardId id, Source reader) {
  const Time now = context_.clock.now();
  // Freeing a large board takes a while, so that is done after the lock is let go.
  std::vector<std::shared_ptr<LiveBoard>> dropped;
  const std::scoped_lock lock(mutex_);
  std::vector<BoardId> past;
  for (const auto& [own, loaded] : boards_) {
    if (!is_current(own, now)) past.push_back(own);
  }
  const auto drop = [&](BoardId own) {
    dropped.push_back(boards_.extract(own).mapped().board);
    std::erase(past, own);
  };

  std::map<std::int64_t, BoardId, std::greater<>> own_by_last_read;
  for (const BoardId own : past) {
    if (boards_[own].sole_reader == reader) own_by_last_read.emplace(boards_[own].last_read, own);
  }
  for (std::size_t entries = 0; const auto& [last_read, own] : own_by_last_read) {
    entries += boards_[own].board->size();
    if (entries > kPastEntriesByAddress) drop(own);
  }
  // First goes an empty one, which costs nothing to load again, and then one that only one address
  // wants.
  const auto worth = [&](BoardId own) {
    const auto& [board, last_read, sole_reader] = boards_[own];
    return std::tuple(board->size() > 0, !sole_reader, last_read);
  };
  const std::size_t room = kPastBoardsLoaded - (is_current(id, now) ? 0 : 1);
  while (past.size() > room) drop(std::ranges::min(past, {}, worth));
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
