#include "service/support/task.h"

#include <memory>

#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace stonecutter::service {

namespace asio = boost::asio;

Task<> suspend(std::function<void(Resume)> start) {
  return asio::async_initiate<const asio::use_awaitable_t<>, void()>(
      [start = std::move(start)](auto handler) {
        auto waiting = std::make_shared<decltype(handler)>(std::move(handler));
        start([waiting] { asio::post(std::move(*waiting)); });
      },
      asio::use_awaitable);
}

}  // namespace stonecutter::service
