#include "net/event_loops.h"

#include <algorithm>
#include <csignal>
#include <future>
#include <thread>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>

namespace stonecutter::net {

namespace asio = boost::asio;

void run_and_wait(const Executor& loop, service::Task<> task) {
  std::promise<std::exception_ptr> promise;
  auto done = promise.get_future();
  asio::co_spawn(loop, std::move(task),
                 [promise = std::move(promise)](const std::exception_ptr& failure) mutable {
                   promise.set_value(failure);
                 });
  if (const auto failure = done.get()) std::rethrow_exception(failure);
}

struct EventLoops::Loop {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{context.get_executor()};
  std::thread thread{[this] {
    // OpenSSL writes to a socket in the way that raises this signal once the peer has gone.
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);
    context.run();
  }};
};

EventLoops::EventLoops(unsigned threads) {
  if (threads == 0) threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  while (loops_.size() < threads) loops_.push_back(std::make_unique<Loop>());
}

EventLoops::~EventLoops() { join(); }

Executor EventLoops::next() { return loops_[turn_++ % loops_.size()]->context.get_executor(); }

void EventLoops::join() {
  for (const auto& loop : loops_) loop->keep_running.reset();
  for (const auto& loop : loops_) {
    if (loop->thread.joinable()) loop->thread.join();
  }
}

}  // namespace stonecutter::net
