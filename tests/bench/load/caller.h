#pragma once

#include <functional>
#include <stdexcept>

#include <google/protobuf/message_lite.h>

#include "bench/load/wire.h"

namespace stonecutter::bench {

enum class Protocol : std::uint8_t { kJson, kBinary, kGrpc };

struct Request {
  std::string_view method;  // Such as "PlayService/SubmitMove".
  std::string_view token;
  std::string message;
};

struct Reply {
  int status = 0;            // As in HTTP. Any refusal over gRPC is given as 500.
  std::string_view message;  // It lasts until the next call.
};

// One connection of a load generator, with no more of HTTP/1.1 or HTTP/2 than this server needs.
// The SDK would take a thread for each, and gRPC's client as much time as its server.
class Caller {
 public:
  using Message = google::protobuf::MessageLite;

  Caller(const boost::asio::any_io_executor& loop, const std::string& url, Protocol protocol)
      : wire_(loop, url), protocol_(protocol) {}

  [[nodiscard]] Protocol protocol() const { return protocol_; }

  Task<Reply> exchange(const Request& request) {
    return protocol_ == Protocol::kGrpc ? exchange_frames(request) : exchange_text(request);
  }

  // Not for JSON. A refusal throws.
  template <typename Response>
  Task<Response> call(std::string_view method, std::string_view token, const Message& request) {
    Response response;
    parse(co_await exchange({method, token, request.SerializeAsString()}), response);
    co_return response;
  }

  // Over binary HTTP, until the stream ends or `on_message` returns false.
  Task<> stream(Request request, std::function<bool(std::string_view)> on_message);

  static void parse(const Reply& reply, Message& response) {
    if (reply.status != 200 ||
        !response.ParseFromArray(reply.message.data(), static_cast<int>(reply.message.size())))
      throw std::runtime_error("not a " + response.GetTypeName() + ": " +
                               std::string(reply.message));
  }

 private:
  Task<Reply> exchange_text(const Request& request);
  Task<Reply> exchange_frames(const Request& request);

  Wire wire_;
  Protocol protocol_;
  // For gRPC.
  std::size_t calls_ = 0;
  std::string message_;
};

}  // namespace stonecutter::bench
