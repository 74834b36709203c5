#pragma once

#include <functional>
#include <utility>

#include <boost/asio/awaitable.hpp>

namespace stonecutter::service {

// A coroutine. Await it at once: that is what keeps arguments passed by reference alive.
template <typename T = void>
using Task = boost::asio::awaitable<T>;

using Resume = std::function<void()>;

// Hands `start` a function to call exactly once, from any thread, and sleeps until then. The
// coroutine wakes on its own thread.
Task<> suspend(std::function<void(Resume)> start);

}  // namespace stonecutter::service
