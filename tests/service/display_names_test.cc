#include "service/views/display_names.h"

#include <atomic>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_future.hpp>
#include <gmock/gmock.h>

#include "store/sqlite/sqlite_store.h"
#include "support/temp_folder.h"
#include "support/waiting.h"

namespace stonecutter::service {
namespace {

namespace execution = boost::asio::execution;
using testing::ElementsAre;

// Counts what it hands to a loop, so that a test can tell an answer has come without running it.
struct CountingExecutor {
  boost::asio::io_context* loop;
  std::atomic<int>* handed_over;

  [[nodiscard]] boost::asio::io_context& query(execution::context_t /*property*/) const noexcept {
    return *loop;
  }
  static constexpr auto query(execution::blocking_t /*property*/) noexcept {
    return execution::blocking_t::never;
  }
  void execute(auto step) const {
    boost::asio::post(*loop, std::move(step));
    ++*handed_over;
  }
  bool operator==(const CountingExecutor&) const noexcept = default;
};

class NamesInMemory : public testing::Test {
 protected:
  NamesInMemory() { EXPECT_TRUE(finish(store->commit({AddPlayer{{1, "amy"}}}))); }

  template <typename T>
  std::future<T> start(Task<T> task) {
    loop.restart();
    return boost::asio::co_spawn(loop, std::move(task), boost::asio::use_future);
  }

  template <typename T>
  T finish(Task<T> task) {
    auto result = start(std::move(task));
    loop.run();
    return result.get();
  }

  boost::asio::io_context loop;
  test::TempFolder folder;
  std::unique_ptr<Store> store = store::open_sqlite_store(folder / "data");
  DisplayNames names{*store};
  Changes renamed{.players = {{1}}};
};

TEST_F(NamesInMemory, AreKeptUntilTheFeedTellsOfAChange) {
  EXPECT_THAT(finish(names.of({1, 2, 1})), ElementsAre("amy", "", "amy"));
  ASSERT_TRUE(finish(store->commit({RenamePlayer{1, "ada"}})));
  EXPECT_THAT(finish(names.of({1})), ElementsAre("amy"));
  names.apply(renamed);
  EXPECT_THAT(finish(names.of({1})), ElementsAre("ada"));
}

TEST_F(NamesInMemory, AreNotTakenFromAReadThatAChangeOvertook) {
  auto early = start(names.of({1}));
  // That is as far as asking the store, whose answer then waits for the loop.
  loop.run_one();
  names.apply(renamed);
  loop.run();
  EXPECT_THAT(early.get(), ElementsAre("amy"));
  ASSERT_TRUE(finish(store->commit({RenamePlayer{1, "ada"}})));
  EXPECT_THAT(finish(names.of({1})), ElementsAre("ada"));
}

TEST_F(NamesInMemory, AreTakenFromAReadThatALaterOneOverlaps) {
  auto early = start(names.of({1}));
  loop.run_one();
  // Its loop then stands still, so its answer never comes in time to be the one that is kept.
  boost::asio::io_context other_loop;
  std::atomic<int> handed_over = 0;
  auto late = boost::asio::co_spawn(CountingExecutor{&other_loop, &handed_over}, names.of({1}),
                                    boost::asio::use_future);
  other_loop.run_one();
  // The first was its start. The store reads on another thread, and must have before the rename.
  test::wait_until([&] { return handed_over == 2; });
  loop.run();
  EXPECT_THAT(early.get(), ElementsAre("amy"));
  ASSERT_TRUE(finish(store->commit({RenamePlayer{1, "ada"}})));
  EXPECT_THAT(finish(names.of({1})), ElementsAre("amy"));
  other_loop.restart();
  other_loop.run();
  EXPECT_THAT(late.get(), ElementsAre("amy"));
}

}  // namespace
}  // namespace stonecutter::service
