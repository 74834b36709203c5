#pragma once

#include <map>
#include <mutex>

#include "service/boards/ranking.h"
#include "service/support/async_mutex.h"
#include "service/support/worker_pool.h"
#include "service/views/games.h"

namespace stonecutter::service {

// The all-time, weekly, daily and rating board of each game at this moment.
std::vector<BoardId> current_boards(const Games& games, Time now);

// The boards that are in memory: the current ones and a few past ones that were read lately. Any
// thread may call it.
class LoadedBoards final : public View {
 public:
  LoadedBoards(BoardStore& store, Feed& feed, const Games& games, const Clock& clock);

  void apply(const Changes& changes) override;

  // Calls `look` with the board, showing every move that this server has acknowledged.
  Task<> read(BoardId id, std::function<void(const Ranking&)> look);

 private:
  struct Board {
    Ranking ranking;
    std::int64_t position = 0;
    std::int64_t last_read = 0;

    void apply(BoardId id, const Changes& changes);
  };

  // False if the board is not in memory.
  bool read_loaded(BoardId id, const std::function<void(const Ranking&)>& look);
  void hold_back_changes(bool hold);
  void install(BoardId id, Board board, const std::function<void(const Ranking&)>& look);

  BoardStore* store_;
  Feed* feed_;
  const Games* games_;
  const Clock* clock_;
  AsyncMutex loading_;
  WorkerPool builder_;

  std::mutex mutex_;
  std::map<BoardId, Board> boards_;
  // While a board is being loaded, the changes that it may have missed.
  std::optional<std::vector<Changes>> held_back_;
  std::int64_t reads_ = 0;
};

}  // namespace stonecutter::service
