#include "service/support/async_event.h"

#include <memory>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace stonecutter::service {

void AsyncEvent::notify() {
  const std::scoped_lock lock(mutex_);
  notified_ = true;
  if (wake_) std::exchange(wake_, nullptr)();
}

Task<bool> AsyncEvent::wait(std::chrono::milliseconds longest) {
  namespace asio = boost::asio;
  const auto timer =
      std::make_shared<asio::steady_timer>(co_await asio::this_coro::executor, longest);
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(notified_, false)) co_return true;
    // A loop has one thread, so the cancelling cannot come before the wait has begun.
    wake_ = [timer] { asio::post(timer->get_executor(), [timer] { timer->cancel(); }); };
  }
  co_await timer->async_wait(asio::as_tuple(asio::use_awaitable));
  co_return take_notice();
}

bool AsyncEvent::take_notice() {
  const std::scoped_lock lock(mutex_);
  wake_ = nullptr;
  return std::exchange(notified_, false);
}

}  // namespace stonecutter::service
