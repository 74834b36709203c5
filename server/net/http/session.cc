#include "net/http/session.h"

#include <algorithm>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/core.h>

#include "net/client_address.h"
#include "net/http/connect.h"

namespace stonecutter::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using service::Reason;
using service::Task;
using Parser = http::request_parser<http::string_body>;
using SteadyClock = std::chrono::steady_clock;

constexpr std::uint32_t kHeaderLimit = 8 << 10;
constexpr std::size_t kReadSize = 2 << 10;
constexpr std::size_t kLargestBuffer = 64 << 10;
// Longer than the minute for which proxies commonly keep a connection, so that they close first.
constexpr std::chrono::seconds kLongestIdle{75};
constexpr auto kNoThrow = asio::as_tuple(asio::use_awaitable);

RequestHead head_of(const Parser& parser, std::string_view client) {
  const auto& request = parser.get();
  const std::string_view target = request.target();
  const std::size_t mark = std::min(target.find('?'), target.size());
  return {request.method_string(),
          target.substr(0, mark),
          target.substr(std::min(mark + 1, target.size())),
          request[http::field::content_type],
          request[http::field::content_encoding],
          request[http::field::authorization],
          request[http::field::origin],
          client};
}

class BeastSession final : public Session, public std::enable_shared_from_this<BeastSession> {
 public:
  BeastSession(const Executor& loop, Accepted connection, const Router& router,
               std::chrono::milliseconds patience)
      : socket_(loop, connection.ipv6 ? tcp::v6() : tcp::v4(), connection.descriptor),
        timer_(loop),
        router_(&router),
        patience_(patience) {}

  static Task<> run(std::shared_ptr<BeastSession> self) {
    error_code error;
    self->client_ = client_address(self->socket_.remote_endpoint(error).address());
    self->watch_deadline();
    bool open = !error;
    while (open && co_await self->next_request()) open = co_await self->serve_request();
    if (!open) co_await self->linger();
  }

  void drain() override {
    asio::post(socket_.get_executor(), [self = shared_from_this()] {
      self->draining_ = true;
      if (self->idle_) self->socket_.cancel();
    });
  }

 private:
  void allow(SteadyClock::duration time) { deadline_ = SteadyClock::now() + time; }

  // One timer that looks in now and then costs less than arming one for each read and write. No
  // deadline is set nearer than `patience_`, so it is never late. It cancels again and again,
  // since a read that is between two system calls would miss a single cancellation.
  void watch_deadline() {
    const auto now = SteadyClock::now();
    if (now >= deadline_) socket_.cancel();
    timer_.expires_at(now >= deadline_ ? now + (patience_ / 100)
                                       : std::min(deadline_, now + patience_));
    timer_.async_wait([weak = weak_from_this()](error_code) {
      if (const auto self = weak.lock()) self->watch_deadline();
    });
  }

  Task<bool> read_while_idle() {
    idle_ = true;
    const auto [error, size] =
        co_await socket_.async_read_some(buffer_.prepare(kReadSize), kNoThrow);
    idle_ = false;
    buffer_.commit(size);
    co_return !error;
  }

  Task<bool> next_request() {
    allow(std::max<SteadyClock::duration>(kLongestIdle, patience_));
    co_return buffer_.size() > 0 || (!draining_ && co_await read_while_idle());
  }

  // False if the connection is to close.
  Task<bool> serve_request() {
    allow(patience_);
    Parser parser;
    parser.header_limit(kHeaderLimit);
    // The body's limit depends on the head.
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    auto [error, head_size] = co_await http::async_read_header(socket_, buffer_, parser, kNoThrow);
    // Beast gives the first line and the fields the whole limit each.
    if (!error && head_size > kHeaderLimit) error = http::error::header_limit;
    if (!error) error = co_await read_body(parser);
    if (error && error != http::error::body_limit) {
      co_await send(response_to(error), false, false);
      co_return false;
    }
    deadline_ = SteadyClock::time_point::max();
    const RequestHead head = head_of(parser, client_);
    Response response =
        co_await router_->respond(head, {std::move(parser.get().body()), error.failed()});
    co_return co_await send(std::move(response), !error && parser.keep_alive() && !draining_,
                            head.verb == "HEAD");
  }

  Task<error_code> read_body(Parser& parser) {
    if (parser.is_done()) co_return error_code();
    const std::size_t limit = router_->body_limit(head_of(parser, client_));
    if (parser.content_length().value_or(0) > limit) co_return http::error::body_limit;
    parser.body_limit(limit);
    if (boost::beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
      co_await asio::async_write(socket_, asio::buffer(kContinue), kNoThrow);
    }
    co_return std::get<error_code>(co_await http::async_read(socket_, buffer_, parser, kNoThrow));
  }

  [[nodiscard]] Response response_to(error_code error) const {
    if (error == http::error::header_limit) {
      return error_response(
          {Reason::kRequestTooLarge,
           fmt::format("the headers are larger than the limit of {} bytes", kHeaderLimit)},
          431);
    }
    if (error == asio::error::operation_aborted) {
      return error_response(
          {Reason::kRequestTimeout,
           fmt::format("the request took longer to arrive than the limit of {} ms",
                       patience_.count())},
          408);
    }
    return error_response(
        {Reason::kMalformedRequest,
         "not an HTTP/1.1 request (gRPC has a port of its own): " + error.message()});
  }

  // Returns whether the connection stays open.
  Task<bool> send(Response response, bool keep_alive, bool head_only) {
    http::response<http::string_body> message(static_cast<http::status>(response.status), 11,
                                              std::move(response.body));
    if (!response.content_type.empty())
      message.set(http::field::content_type, response.content_type);
    message.set(http::field::cache_control, "no-store");
    message.set("X-Content-Type-Options", "nosniff");
    // Said outright, since an HTTP/1.0 client assumes the opposite.
    message.set(http::field::connection, keep_alive ? "keep-alive" : "close");
    for (const auto& [name, value] : response.headers) message.set(name, value);
    if (response.stream) {
      message.chunked(true);
    } else if (response.status != 204) {
      message.content_length(message.body().size());
    }
    http::response_serializer<http::string_body> serializer(message);
    if (!response.stream && !head_only)
      co_return co_await written(http::async_write(socket_, serializer, kNoThrow)) && keep_alive;
    co_await written(http::async_write_header(socket_, serializer, kNoThrow));
    if (response.stream) {
      co_await response.stream(std::bind_front(&BeastSession::send_chunk, this));
      co_await send_chunk({});
    }
    co_return keep_alive && !broken_;
  }

  // An empty chunk is the last.
  Task<bool> send_chunk(std::string bytes) {
    bytes = fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
    co_return !broken_ &&
        co_await written(asio::async_write(socket_, asio::buffer(bytes), kNoThrow));
  }

  // Gives the write its time. After one has failed, nothing more can be sent.
  Task<bool> written(Task<std::tuple<error_code, std::size_t>> write) {
    allow(patience_);
    broken_ = std::get<error_code>(co_await std::move(write)).failed();
    deadline_ = SteadyClock::time_point::max();
    co_return !broken_;
  }

  // Closing with input unread would reset the connection, and the client might lose the reply.
  Task<> linger() {
    error_code error;
    socket_.shutdown(tcp::socket::shutdown_send, error);
    allow(patience_);
    buffer_.clear();
    while (!draining_ && SteadyClock::now() < deadline_ && co_await read_while_idle())
      buffer_.clear();
  }

  tcp::socket socket_;
  asio::steady_timer timer_;
  const Router* router_;
  std::chrono::milliseconds patience_;
  boost::beast::flat_buffer buffer_{kLargestBuffer};
  std::string client_;
  SteadyClock::time_point deadline_ = SteadyClock::time_point::max();
  bool idle_ = false;
  bool draining_ = false;
  bool broken_ = false;
};

}  // namespace

std::shared_ptr<Session> Session::start(const Executor& loop, Accepted connection,
                                        const Router& router, std::chrono::milliseconds patience) {
  auto session = std::make_shared<BeastSession>(loop, connection, router, patience);
  spawn(loop, BeastSession::run(session));
  return session;
}

}  // namespace stonecutter::net
