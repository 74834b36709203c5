#include <future>
#include <list>
#include <string>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_future.hpp>
#include <gmock/gmock.h>

#include "service/api/bulk_work.h"
#include "service/support/fair_queue.h"
#include "service/support/shares.h"
#include "service/support/worker_pool.h"
#include "store/sql/writer.h"
#include "support/waiting.h"

namespace stonecutter::service {
namespace {

namespace asio = boost::asio;

constexpr Source kHeavy{1};
constexpr Source kLight{2};

TEST(FairQueue, SourcesTakeTurnsAndTheLongestGivesWay) {
  FairQueue<char> queue;
  for (const char item : {'a', 'b', 'c', 'd'}) queue.push(kHeavy, item);
  EXPECT_EQ(queue.pop_front(), 'a');
  EXPECT_FALSE(queue.would_overtake(kHeavy));
  EXPECT_TRUE(queue.would_overtake(kLight));
  queue.push(kLight, 'X');
  EXPECT_EQ(queue.pop_back(), 'd');
  EXPECT_FALSE(queue.would_overtake(kLight));
  queue.push(kLight, 'Y');
  queue.push(kHeavy, 'e');
  std::string order;
  while (!queue.empty()) order += queue.pop_front();
  EXPECT_EQ(order, "bXcYe");
}

// A call with nothing behind it.
struct Lasting {
  Interruption::WatchClient watch = [this](std::function<void()> on_gone) {
    go = std::move(on_gone);
  };
  Interruption::StopWaitingForReader stop_waiting = [this] { stopped_waiting = true; };
  std::function<void()> go;
  bool stopped_waiting = false;
  Interruption interruption{watch, stop_waiting};
};

TEST(Shares, OneSourceMayHaveThemAllUntilAnotherAsks) {
  Shares shares(4);
  std::list<Lasting> calls;
  std::list<Shares::Place> places;
  const auto take = [&](Source source) {
    places.emplace_back(shares, source, calls.emplace_back().interruption);
  };
  const auto gave_way = [&] {
    std::string marks;
    for (const Lasting& call : calls) marks += call.stopped_waiting ? 'x' : '.';
    return marks;
  };
  for (int i = 0; i < 4; ++i) take(kHeavy);
  EXPECT_THROW(take(kHeavy), Refusal);
  take(kLight);
  take(kLight);
  EXPECT_THROW(take(kLight), Refusal);
  EXPECT_EQ(gave_way(), "..xx....");
  EXPECT_THROW(std::next(calls.begin(), 2)->interruption.check(), Refusal);
  // One that gave way has no place to give back.
  places.erase(std::next(places.begin(), 2));
  EXPECT_THROW(take(kHeavy), Refusal);
  places.pop_front();
  take(kHeavy);
}

Task<> slices(BulkWork& bulk, Caller caller, char mark, int count, std::string& order) {
  for (int i = 0; i < count; ++i) co_await bulk.compute(caller, [&] { order += mark; });
}

TEST(BulkWork, APlayerWithManyCallsDelaysAnotherAtTheSameAddressByOneSlice) {
  BulkWork bulk;
  asio::io_context loop;
  std::string order;
  for (int i = 0; i < 5; ++i)
    asio::co_spawn(loop, slices(bulk, {{1}, {}, kHeavy}, 'a', 2, order), asio::detached);
  asio::co_spawn(loop, slices(bulk, {{2}, {}, kHeavy}, 'B', 1, order), asio::detached);
  loop.run();
  EXPECT_EQ(order, "aBaaaaaaaaa");
}

TEST(BulkWork, AnAddressWhoseSliceHangsHoldsUpNoOtherAndStopsWhenItsClientGoes) {
  BulkWork bulk;
  asio::io_context loop;
  Lasting call;
  const Caller heavy{{}, {}, kHeavy, &call.interruption};
  std::promise<void> other_is_served;
  std::string order;
  asio::co_spawn(loop, bulk.compute(heavy, [&] { other_is_served.get_future().wait(); }),
                 asio::detached);
  auto abandoned = asio::co_spawn(loop, slices(bulk, heavy, 'a', 9, order), asio::use_future);
  asio::co_spawn(loop, slices(bulk, {{}, {}, kLight}, 'B', 3, order),
                 [&](const std::exception_ptr&) {
                   call.go();
                   other_is_served.set_value();
                 });
  loop.run();
  EXPECT_EQ(order, "BBB");
  EXPECT_THROW(abandoned.get(), Refusal);
}

// A disk that takes nothing until it is told to.
class StalledBackend final : public store::Backend {
 public:
  void read(std::size_t, const std::function<void(store::SqlConnection&)>&) override {}
  std::unique_ptr<std::istream> back_up() override { return nullptr; }
  void commit(std::span<Commit* const> group) override {
    stalled = true;
    going_on_.wait();
    ++groups;
    for (Commit* own : group) {
      own->held = true;
      if (!own->writes.empty()) group_of_the_light_one = groups;
    }
  }

  std::promise<void> go_on;
  std::atomic<bool> stalled = false;
  int groups = 0;
  int group_of_the_light_one = 0;

 private:
  std::future<void> going_on_ = go_on.get_future();
};

TEST(Writer, WhenItIsFullTheHeaviestAddressGivesWayAndAnotherGoesNext) {
  StalledBackend disk;
  asio::io_context loop;
  store::Writer writer(disk);
  int refused = 0;
  const auto commit = [&](std::vector<Write> writes, Source source) {
    asio::co_spawn(loop, writer.commit(std::move(writes), source),
                   [&](const std::exception_ptr& failure, bool) { refused += failure ? 1 : 0; });
    loop.poll();
  };
  commit({}, kHeavy);
  test::wait_until([&] { return disk.stalled.load(); });
  while (refused == 0) commit({}, kHeavy);
  commit({AddPlayer{}}, kLight);
  disk.go_on.set_value();
  loop.run();
  EXPECT_EQ(refused, 2);
  EXPECT_EQ(disk.group_of_the_light_one, 2);
}

TEST(WorkerPool, AnAbandonedJobIsNotWaitedFor) {
  asio::io_context loop;
  std::promise<void> may_end;
  std::promise<void> began;
  WorkerPool pool(1, 2, WorkerPool::Priority::kLowest);
  const auto job = [&] {
    began.set_value();
    may_end.get_future().wait();
    return 1;
  };
  auto running = asio::co_spawn(loop, pool.run(job), asio::use_future);
  auto queued = asio::co_spawn(loop, pool.run(job), asio::use_future);
  loop.poll();
  began.get_future().wait();
  pool.abandon();
  loop.run();
  EXPECT_THROW(running.get(), Refusal);
  EXPECT_THROW(queued.get(), Refusal);
  may_end.set_value();
}

}  // namespace

}  // namespace stonecutter::service
