#pragma once

#include <functional>
#include <memory>
#include <string>

#include <google/protobuf/message_lite.h>

#include "service/support/task.h"

namespace stonecutter::bench {

using service::Task;

// One connection of a load generator: binary Connect, and no more HTTP than this server needs. The
// SDK would take a thread for each. A broken connection throws.
class Caller {
 public:
  using Message = google::protobuf::MessageLite;

  Caller(const boost::asio::any_io_executor& loop, const std::string& url);
  Caller(Caller&& other) noexcept;
  ~Caller();

  std::string token;

  // `method` is such as "PlayService/SubmitMove". Returns the HTTP status.
  Task<int> try_call(std::string_view method, const Message& request, Message& reply);

  template <typename Response>
  Task<Response> call(std::string_view method, const Message& request) {
    Response reply;
    if (const int status = co_await try_call(method, request, reply); status != 200)
      throw std::runtime_error(std::string(method) + " gave status " + std::to_string(status));
    co_return reply;
  }

  // Until the stream ends or `on_message` returns false.
  Task<> stream(std::string_view method, const Message& request,
                std::function<bool(std::string_view)> on_message);

 private:
  struct Socket;

  Task<std::string> exchange_heads(std::string_view method, std::string_view type,
                                   std::string body);
  Task<std::string> take(std::size_t size);
  Task<std::string> take_through(std::string_view end);

  std::unique_ptr<Socket> socket_;
  std::string unread_;
};

}  // namespace stonecutter::bench
