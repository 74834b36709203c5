#pragma once

#include <functional>
#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/this_coro.hpp>

namespace stonecutter::service {

// A coroutine. Await it at once: that is what keeps arguments passed by reference alive.
template <typename T = void>
using Task = boost::asio::awaitable<T>;

using Resume = std::function<void()>;

// Starts a task on `loop` and lets it run. An exception that escapes it is logged.
void spawn(const boost::asio::any_io_executor& loop, Task<> task);

template <typename T>
Task<> ignoring_result(Task<T> task) {
  co_await std::move(task);
}

// Hands `start` a function to call exactly once, from any thread, and sleeps until then. The
// coroutine wakes on its own thread.
Task<> suspend(std::function<void(Resume)> start);

}  // namespace stonecutter::service
