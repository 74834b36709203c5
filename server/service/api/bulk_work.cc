#include "service/api/bulk_work.h"

#include <thread>
#include <vector>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "service/limits.h"
#include "service/support/bulk_thread.h"
#include "service/support/interruption.h"

namespace stonecutter::service {

struct BulkWork::Threads {
  using Context = boost::asio::io_context;

  Context context;
  std::vector<std::jthread> threads;
  // It goes first, which lets the threads end.
  boost::asio::executor_work_guard<Context::executor_type> keep_running{context.get_executor()};
};

BulkWork::BulkWork() : threads_(std::make_unique<Threads>()) {
  for (std::size_t i = 0; i < kBulkThreads; ++i) {
    threads_->threads.emplace_back([i, &context = threads_->context] {
      this_bulk_thread = i;
      context.run();
    });
  }
}

BulkWork::~BulkWork() = default;

// Each key has one slice at a time in the queue behind it, and those queues are first come, first
// served. That is what makes the turns.
Task<> BulkWork::run(const Caller& caller, Task<> slice) {
  const auto check = [&] {
    if (caller.interruption != nullptr) caller.interruption->check();
  };
  check();
  KeyedMutex::Lock players_turn;
  if (caller.player != kNoId)
    players_turn = co_await by_player_.lock(static_cast<std::uint64_t>(caller.player));
  const auto sources_turn = co_await by_source_.lock(static_cast<std::uint64_t>(caller.source));
  check();
  co_await boost::asio::co_spawn(boost::asio::make_strand(threads_->context), std::move(slice),
                                 boost::asio::use_awaitable);
}

}  // namespace stonecutter::service
