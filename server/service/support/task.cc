#include "service/support/task.h"

#include <memory>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "telemetry/log.h"

namespace stonecutter::service {

namespace asio = boost::asio;

void spawn(const asio::any_io_executor& loop, Task<> task) {
  asio::co_spawn(loop, std::move(task), [](const std::exception_ptr& failure) {
    try {
      if (failure) std::rethrow_exception(failure);
    } catch (const std::exception& error) {
      telemetry::log_error(error.what());
    }
  });
}

Task<> suspend(std::function<void(Resume)> start) {
  return asio::async_initiate<const asio::use_awaitable_t<>, void()>(
      [start = std::move(start)](auto handler) {
        auto waiting = std::make_shared<decltype(handler)>(std::move(handler));
        start([waiting] { asio::post(std::move(*waiting)); });
      },
      asio::use_awaitable);
}

}  // namespace stonecutter::service
