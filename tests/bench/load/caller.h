#pragma once

#include <functional>
#include <optional>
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

// The binary request that the JSON stands for.
Request request_of(std::string_view method, std::string_view token, const std::string& json = "{}");

struct Reply {
  int status = 0;            // As in HTTP. Any refusal over gRPC is given as 500.
  std::string_view message;  // It lasts until the next call.
};

// An error that the server sent.
class Refused : public std::runtime_error {
 public:
  explicit Refused(std::string_view json) : std::runtime_error(std::string(json)) {}

  // Such as RATE_LIMITED.
  [[nodiscard]] std::string reason() const { return field("reason"); }
  // Whether it is for want of room or time, and so no fault of the request.
  [[nodiscard]] bool is_for_load() const;

 private:
  [[nodiscard]] std::string field(std::string_view name) const;
};

// One connection of a load generator, with no more of HTTP/1.1 or HTTP/2 than this server needs.
// The SDK would take a thread for each, and gRPC's client as much time as its server.
class Caller {
 public:
  using Message = google::protobuf::MessageLite;

  Caller(const boost::asio::any_io_executor& loop, const std::string& url, Protocol protocol,
         const std::string& source)
      : wire_(loop, url, source), protocol_(protocol) {}

  [[nodiscard]] Protocol protocol() const { return protocol_; }

  Task<Reply> exchange(const Request& request) {
    return protocol_ == Protocol::kGrpc ? exchange_frames(request) : exchange_text(request);
  }

  // Not for JSON. A refusal throws.
  template <typename Response>
  Task<Response> call(std::string_view method, std::string_view token, const Message& request) {
    co_return co_await call<Response>({method, token, request.SerializeAsString()});
  }

  template <typename Response>
  Task<Response> call(const Request& request) {
    Response response;
    parse(co_await exchange(request), response);
    co_return response;
  }

  // The reply's bytes, which last until the next call. A refusal throws.
  Task<std::string_view> served(const Request& request) {
    const Reply reply = co_await exchange(request);
    if (reply.status != 200) throw Refused(reply.message);
    co_return reply.message;
  }

  // Over binary HTTP, until the stream ends or `on_message` returns false.
  Task<> stream(Request request, std::function<bool(std::string_view)> on_message);

  // The same in steps. After the last message there is none, or a refusal throws.
  Task<> open_stream(Request request);
  Task<std::optional<std::string_view>> next_message();

  // The next call connects again.
  void close() { wire_.close(); }
  // A call that is waiting fails.
  void hang_up() {
    has_hung_up_ = true;
    wire_.hang_up();
  }
  [[nodiscard]] bool has_hung_up() const { return has_hung_up_; }

  static void parse(const Reply& reply, Message& response) {
    if (reply.status != 200) throw Refused(reply.message);
    if (!response.ParseFromArray(reply.message.data(), static_cast<int>(reply.message.size())))
      throw std::runtime_error("not a " + response.GetTypeName() + ": " +
                               std::string(reply.message));
  }

 private:
  Task<Reply> exchange_text(const Request& request);
  Task<Reply> exchange_frames(const Request& request);

  Wire wire_;
  Protocol protocol_;
  bool has_hung_up_ = false;
  // For gRPC.
  std::size_t calls_ = 0;
  std::string message_;
};

}  // namespace stonecutter::bench
