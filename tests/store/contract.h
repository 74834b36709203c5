#pragma once

#include <functional>
#include <limits>

#include <gtest/gtest.h>

#include "net/event_loops.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/sqlite_store.h"
#include "support/postgres.h"
#include "support/temp_folder.h"

namespace stonecutter::service {

inline constexpr Time kTime{std::chrono::milliseconds(1'800'000'000'123)};
inline constexpr Id kPlayer = std::numeric_limits<Id>::max();
inline constexpr ProgressKey kKey{kPlayer, GameNumber{2}};

using Opener = std::function<std::unique_ptr<Store>()>;

struct Backend {
  const char* name;
  // Makes an empty place for data, and returns what opens it.
  std::function<Opener()> prepare;
};

inline Opener on_sqlite() {
  return [folder = std::make_shared<test::TempFolder>()] {
    return store::open_sqlite_store(*folder / "data");
  };
}

inline Opener on_postgres() {
  return [server = std::make_shared<test::Postgres>()] {
    return store::open_postgres_store(server->url());
  };
}

inline std::ostream& operator<<(std::ostream& out, const Backend& backend) {
  return out << backend.name;
}

class StoreContract : public testing::TestWithParam<Backend> {
 protected:
  StoreContract() {
    reopen();
    EXPECT_TRUE(commit({AddPlayer{{kPlayer, "'); DROP TABLE players; --", kTime}}, level("one"),
                        StartProgress{{.key = kKey, .level = 1, .recent = {1}}}}));
  }

  void reopen() {
    store_.reset();
    store_ = open_();
  }

  Store& store() { return *store_; }

  template <typename T>
  T wait(Task<T> task) {
    T result;
    net::run_and_wait(loops_.next(), keep(std::move(task), result));
    return result;
  }

  bool commit(std::vector<Write> writes) { return wait(store_->commit(std::move(writes))); }

  static AddLevel level(const std::string& id) {
    return {{{0, GameNumber{2}, 7}, id, std::string("\0\xff", 2)}};
  }

  static RecordMove move(int turn, ProgressKey key = kKey) {
    return {{turn, kNoId, 1, 5, "move " + std::to_string(turn), "", kTime},
            {.key = key, .turn = turn + 1, .level = 1}};
  }

 private:
  template <typename T>
  static Task<> keep(Task<T> task, T& result) {
    result = co_await std::move(task);
  }

  Opener open_ = GetParam().prepare();
  // The store's threads wake the loops, so they go first, as in the server.
  net::EventLoops loops_{2};
  std::unique_ptr<Store> store_;
};

}  // namespace stonecutter::service
