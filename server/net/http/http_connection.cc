#include "net/http/http_connection.h"

#include <algorithm>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <fmt/core.h>

#include "net/http/connect.h"
#include "net/http/reply_writer.h"
#include "net/http/request_head.h"
#include "telemetry/call_report.h"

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

constexpr std::size_t kSmallRead = 2 << 10;
constexpr std::size_t kLargeRead = 16 << 10;

bool is_http_1_0(const Parser& parser) { return parser.get().version() == 10; }

class BeastConnection final : public HttpConnection,
                              public HttpClient,
                              public std::enable_shared_from_this<BeastConnection> {
 public:
  BeastConnection(const Executor& loop, const ServerContext& server, const Accepted& connection,
                  const Router& router)
      : stream_({loop, connection.peer.protocol(), connection.descriptor}),
        writer_(stream_, server.patience),
        timer_(loop),
        server_(&server),
        router_(&router),
        peer_(connection.peer.address()),
        peer_address_(server.addresses.of(peer_, {})),
        peer_is_proxy_(server.addresses.is_proxy(peer_)) {}

  static Task<> run(std::shared_ptr<BeastConnection> self) {
    self->watch_deadline();
    bool open = !self->server_->certificate || co_await self->begin_tls();
    while (open && co_await self->next_request()) open = co_await self->serve_request();
    self->stream_.end_sending();
    if (!open) co_await self->linger();
  }

  void drain(SteadyClock::time_point deadline) override {
    asio::post(timer_.get_executor(), [self = shared_from_this(), deadline] {
      self->last_moment_ = deadline;
      self->timer_.cancel();
    });
  }

  std::string address() override {
    return forwarded_address_.empty() ? peer_address_ : forwarded_address_;
  }

  void watch(std::function<void()> on_gone) override { writer_.watch_client(std::move(on_gone)); }

  void stop_waiting_for_reader() override {
    asio::post(timer_.get_executor(), [self = shared_from_this(), call = calls_ended_] {
      if (self->calls_ended_ == call) self->writer_.stop_waiting_for_reader();
    });
  }

  void end_call() override {
    ++calls_ended_;
    writer_.end_call();
  }

 private:
  [[nodiscard]] bool is_draining() const { return last_moment_ != SteadyClock::time_point::max(); }

  void allow(SteadyClock::duration time) { deadline_ = SteadyClock::now() + time; }

  // One timer that looks in now and then costs less than arming one for each read and write. No
  // deadline is set nearer than the server's patience, so it is never late. It cancels again and
  // again, since a read that is between two system calls would miss a single cancellation.
  void watch_deadline() {
    const auto now = SteadyClock::now();
    const bool unwanted =
        idle_since_ && (is_draining() || (now >= *idle_since_ + server_->patience &&
                                          server_->connections.is_crowded()));
    const auto due = unwanted ? now : std::min({deadline_, writer_.deadline(), last_moment_});
    if (now >= due) stream_.socket().cancel();
    timer_.expires_at(now >= due ? now + (server_->patience / 100)
                                 : std::min(due, now + server_->patience));
    timer_.async_wait([weak = weak_from_this()](error_code) {
      if (const auto self = weak.lock()) self->watch_deadline();
    });
  }

  Task<bool> begin_tls() {
    allow(server_->patience);
    idle_since_ = SteadyClock::now();
    const bool speaks_tls = co_await stream_.peer_speaks_tls();
    idle_since_.reset();
    if (speaks_tls) {
      const auto pair = server_->certificate->current();
      co_return !co_await stream_.begin_tls(*pair->context);
    }
    // An operator on this host, or through a tunnel, cannot use the name in the certificate.
    if (router_->audience() == Audience::kOperators && is_this_host(peer_)) co_return true;
    Response response = error_response(
        {Reason::kMalformedRequest, "this port speaks only TLS; use https:// in the URL"});
    router_->cors().add_headers_for_unread(response);
    co_await writer_.send(std::move(response), {});
    co_return false;
  }

  Task<error_code> read(std::size_t most) {
    const auto [error, size] = co_await stream_.read_some(buffer_.prepare(most));
    buffer_.commit(size);
    co_return error;
  }

  Task<bool> read_while_idle() {
    if (buffer_.capacity() > 2 * kSmallRead) buffer_.shrink_to_fit();
    idle_since_ = SteadyClock::now();
    const error_code error = co_await read(kSmallRead);
    idle_since_.reset();
    co_return !error;
  }

  Task<bool> next_request() {
    allow(std::max(server_->longest_http_idle, server_->patience));
    co_return buffer_.size() > 0 || (!is_draining() && co_await read_while_idle());
  }

  // False if the connection is to close.
  Task<bool> serve_request() {
    allow(server_->patience);
    Parser parser;
    error_code error = co_await read_head(parser);
    request_id_ = telemetry::request_id_from(parser.get()["X-Request-Id"]);
    RequestHead head = head_in(parser.get());
    head.request_id = request_id_;
    head.client = this;
    const bool head_is_whole = !error;
    if (peer_is_proxy_)
      forwarded_address_ = server_->addresses.of(peer_, forwarded_for(parser.get()));
    if (!error && router_->must_wait(head)) co_await wait_for_start(head);
    if (!error && !parser.is_done()) error = co_await read_body(parser, head);
    deadline_ = SteadyClock::time_point::max();
    Response response;
    if (!error || error == http::error::body_limit) {
      response = co_await router_->respond(head, {std::move(parser.get().body()), error.failed()});
    } else if (response = response_to(error); head_is_whole) {
      router_->cors().add_headers(head, response);
    } else {
      router_->cors().add_headers_for_unread(response);
    }
    const bool chunked = !is_http_1_0(parser);
    const bool keep_alive =
        !error && parser.keep_alive() && !is_draining() && (chunked || !response.stream);
    const bool sent = co_await writer_.send(
        std::move(response), {request_id_, keep_alive, head.verb == "HEAD", chunked});
    co_return sent&& keep_alive;
  }

  // Gives the parser what has been read, and returns how much of it was taken.
  std::size_t parse(Parser& parser, error_code& error) {
    error = http::error::need_more;
    const std::size_t taken = buffer_.size() > 0 ? parser.put(buffer_.data(), error) : 0;
    buffer_.consume(taken);
    return taken;
  }

  Task<error_code> read_head(Parser& parser) {
    parser.header_limit(kHeaderLimit);
    // The body's limit depends on the head.
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    error_code error;
    for (std::size_t size = 0; !error && !parser.is_header_done();) {
      // Beast gives the first line and the fields the whole limit each.
      size += parse(parser, error);
      if (size > kHeaderLimit) error = http::error::header_limit;
      if (error == http::error::need_more) error = co_await read(kSmallRead);
    }
    co_return error;
  }

  // Most starts are over in a moment, so a call that comes early is held rather than refused.
  Task<> wait_for_start(const RequestHead& head) {
    asio::steady_timer pause(timer_.get_executor());
    while (router_->must_wait(head) && SteadyClock::now() < deadline_) {
      pause.expires_after(std::chrono::milliseconds(20));
      co_await pause.async_wait(asio::use_awaitable);
    }
    allow(server_->patience);
  }

  Task<error_code> read_body(Parser& parser, const RequestHead& head) {
    const std::size_t limit = router_->body_limit(head);
    if (parser.content_length().value_or(0) > limit) co_return http::error::body_limit;
    parser.body_limit(limit);
    if (!is_http_1_0(parser) &&
        boost::beast::iequals(parser.get()[http::field::expect], "100-continue"))
      co_await writer_.write("HTTP/1.1 100 Continue\r\n\r\n");
    error_code error;
    while (!error && !parser.is_done()) {
      parse(parser, error);
      if (error != http::error::need_more) continue;
      // Only a chunk's size line or trailers can pile up unparsed.
      if (buffer_.size() > kHeaderLimit) co_return http::error::header_limit;
      // A peer that always has bytes ready is never cancelled.
      if (SteadyClock::now() >= deadline_) co_return asio::error::operation_aborted;
      error = co_await read(parser.get().body().size() < kSmallRead ? kSmallRead : kLargeRead);
    }
    co_return error;
  }

  [[nodiscard]] Response response_to(error_code error) const {
    const RequestHead head{.request_id = request_id_};
    if (error == http::error::header_limit) {
      const auto why =
          fmt::format("the headers are larger than the limit of {} bytes", kHeaderLimit);
      return refuse(head, {Reason::kRequestTooLarge, why}, 431);
    }
    if (error == asio::error::operation_aborted) {
      return SteadyClock::now() >= last_moment_ ? refuse(head, service::shutting_down())
                                                : refuse(head, too_slow(*server_), 408);
    }
    return refuse(head,
                  {Reason::kMalformedRequest,
                   "not an HTTP/1.1 request (gRPC has a port of its own): " + error.message()});
  }

  // Closing with input unread would reset the connection, and the client might lose the reply.
  Task<> linger() {
    allow(server_->patience);
    buffer_.clear();
    while (!writer_.is_broken() && !is_draining() && SteadyClock::now() < deadline_ &&
           co_await read_while_idle())
      buffer_.clear();
  }

  telemetry::Open counted_{telemetry::Open::Kind::kHttpConnection};
  Stream stream_;
  ReplyWriter writer_;
  asio::steady_timer timer_;
  const ServerContext* server_;
  const Router* router_;
  boost::beast::flat_buffer buffer_;
  asio::ip::address peer_;
  std::string peer_address_;
  bool peer_is_proxy_;
  std::string forwarded_address_;  // Of the request in hand, if a proxy sent it.
  std::string request_id_;
  std::uint64_t calls_ended_ = 0;
  SteadyClock::time_point deadline_ = SteadyClock::time_point::max();
  SteadyClock::time_point last_moment_ = SteadyClock::time_point::max();
  std::optional<SteadyClock::time_point> idle_since_;
};

}  // namespace

std::shared_ptr<HttpConnection> HttpConnection::start(ServerContext& server,
                                                      const Accepted& connection,
                                                      const Router& router) {
  const Executor loop = server.loops.next();
  auto started = std::make_shared<BeastConnection>(loop, server, connection, router);
  spawn(loop, BeastConnection::run(started));
  return started;
}

}  // namespace stonecutter::net
