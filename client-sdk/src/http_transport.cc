#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "connect.h"
#include "transports.h"

namespace stonecutter::sdk {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Parser = http::response_parser<http::string_body>;

constexpr const char* kUnaryType = "application/proto";
constexpr const char* kStreamType = "application/connect+proto";

bool is_as_expected(const Parser& parser, const char* type) {
  return parser.get().result_int() == 200 && parser.get()[http::field::content_type] == type;
}

// Connect over one HTTP/1.1 connection, which is kept between calls.
class HttpTransport final : public Transport {
 public:
  explicit HttpTransport(Address address) : address_(std::move(address)) {}

  Result<std::string> send(const Call& call) override {
    Parser parser;
    error_code error = begin(call, kUnaryType, std::string(call.request), parser);
    while (!error && !parser.is_done()) error = read_more(parser);
    return end(error, parser, kUnaryType).map([&] { return std::move(parser.get().body()); });
  }

  Result<void> stream(const Call& call, const OnMessage& on_message) override {
    Parser parser;
    error_code error = begin(call, kStreamType, enveloped(call.request), parser);
    const bool streaming = !error && is_as_expected(parser, kStreamType);
    if (streaming) parser.body_limit(boost::none);
    std::optional<Result<void>> result;
    while (!error && !parser.is_done() && result.value_or(Result<void>())) {
      deadline_ = std::chrono::steady_clock::now() + call.timeout;
      error = read_more(parser);
      if (streaming && !result) result = take_messages(parser.get().body(), on_message);
    }
    return end(error, parser, kStreamType).and_then([&] {
      return result.value_or(
          tl::unexpected(Error{v1::CODE_UNAVAILABLE, "the stream was cut short"}));
    });
  }

 private:
  // Runs the operation that `start` begins until it ends or the deadline passes.
  error_code finish(const auto& start) {
    error_code result;
    start([&](error_code error, const auto&) { result = error; });
    context_.restart();
    context_.run_until(deadline_);
    if (context_.stopped()) return result;
    disconnect();
    context_.run();
    return asio::error::timed_out;
  }

  error_code connect() {
    buffer_.clear();
    // Beast reads no more at once than the buffer has room for.
    buffer_.reserve(std::size_t{64} << 10);
    error_code error;
    const auto endpoints = tcp::resolver(context_).resolve(address_.host, address_.port, {}, error);
    if (!error) error = finish([&](auto done) { asio::async_connect(socket_, endpoints, done); });
    if (!error) socket_.set_option(tcp::no_delay(true), error);
    return error;
  }

  // Sends the request, and reads the head of the reply.
  error_code begin(const Call& call, const char* type, std::string body, Parser& parser) {
    deadline_ = std::chrono::steady_clock::now() + call.timeout;
    parser.body_limit(kLargestReply);
    http::request<http::string_body> request(http::verb::post, call.method, 11, std::move(body));
    request.set(http::field::host, address_.authority);
    request.set(http::field::content_type, type);
    request.set("Connect-Protocol-Version", "1");
    if (!call.token.empty())
      request.set(http::field::authorization, "Bearer " + std::string(call.token));
    request.prepare_payload();
    error_code error = socket_.is_open() ? error_code() : connect();
    if (!error) error = finish([&](auto done) { http::async_write(socket_, request, done); });
    return error ? error : read_more(parser);
  }

  // The first call reads the head and no further.
  error_code read_more(Parser& parser) {
    return finish([&](auto done) { http::async_read_some(socket_, buffer_, parser, done); });
  }

  Result<void> end(error_code error, const Parser& parser, const char* type) {
    if (error || !parser.is_done() || !parser.keep_alive()) disconnect();
    if (error) {
      return tl::unexpected(
          Error{error == asio::error::timed_out ? v1::CODE_DEADLINE_EXCEEDED : v1::CODE_UNAVAILABLE,
                "no reply from " + address_.authority + ": " + error.message()});
    }
    if (is_as_expected(parser, type)) return {};
    return tl::unexpected(error_of_reply(parser.get().result_int(), parser.get().body()));
  }

  void disconnect() {
    error_code ignored;
    socket_.close(ignored);
  }

  Address address_;
  asio::io_context context_{1};
  tcp::socket socket_{context_};
  boost::beast::flat_buffer buffer_;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace

std::unique_ptr<Transport> open_http(const Address& address) {
  return std::make_unique<HttpTransport>(address);
}

}  // namespace stonecutter::sdk
