#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "service/api/authorizer.h"
#include "service/boards/found_board.h"
#include "service/boards/live_board.h"
#include "service/support/async_mutex.h"
#include "service/support/keyed_mutex.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// The boards that are in memory: the current ones and a few past ones that were read lately. Any
// thread may call it.
class LoadedBoards final : public View {
 public:
  LoadedBoards(const HandlerContext& context, BoardStore& store)
      : context_(context), store_(&store) {}

  void apply(const Changes& changes) override;

  // It shows every move that this server has acknowledged. One that is not in memory is loaded as
  // the caller's bulk work.
  Task<std::shared_ptr<LiveBoard>> get(const Caller& caller, BoardId id);
  // Loads the boards of the open playlists, which may be too many for the start to wait for, one
  // on each call. False once it has been through them.
  Task<bool> load_next_playlist_board();

 private:
  struct Loaded {
    std::shared_ptr<LiveBoard> board;
    std::int64_t last_read = 0;
    std::optional<Source> sole_reader;
  };

  // All who wait for a board take turns at loading it, and it is dropped if they all go.
  struct Loading {
    BoardId id;
    AsyncMutex one_slice_at_a_time;
    std::int64_t next = 0;
    std::vector<Standing> standings;
    std::set<Id> moderated;
    std::shared_ptr<LiveBoard> board;  // Once it is whole.
    std::vector<Changes> missed;       // Under the lock of all the boards.
  };

  std::shared_ptr<LiveBoard> find(BoardId id, Source reader);
  std::shared_ptr<Loading> join_loading(BoardId id);
  // Null if there is more.
  Task<std::shared_ptr<LiveBoard>> load_slice(Loading& loading, Source reader);
  [[nodiscard]] bool is_current(BoardId id, Time now) const;
  void make_room(BoardId id, Source reader);
  void install(Loading& loading, Source reader);

  HandlerContext context_;
  BoardStore* store_;
  KeyedMutex one_large_load_by_source_;
  std::mutex mutex_;
  std::map<BoardId, Loaded> boards_;
  std::map<BoardId, std::weak_ptr<Loading>> loadings_;
  std::int64_t reads_ = 0;
  std::optional<std::vector<BoardId>> yet_to_load_;
};

}  // namespace stonecutter::service
