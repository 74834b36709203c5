#include <algorithm>
#include <cctype>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <google/protobuf/util/json_util.h>

#include "transports.h"

namespace stonecutter::sdk {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Parser = http::response_parser<http::string_body>;

constexpr std::uint64_t kLargestReply = 64 << 20;
constexpr const char* kBinaryType = "application/proto";

// For a reply that is not the server's own, such as a proxy's.
v1::Code code_of_status(unsigned status) {
  if (status == 401) return v1::CODE_UNAUTHENTICATED;
  if (status == 403) return v1::CODE_PERMISSION_DENIED;
  if (status == 404) return v1::CODE_UNIMPLEMENTED;
  return status == 429 || (status >= 502 && status <= 504) ? v1::CODE_UNAVAILABLE
                                                           : v1::CODE_UNKNOWN;
}

Error error_of(unsigned status, const std::string& body) {
  Error error{code_of_status(status),
              "an unexpected reply with HTTP status " + std::to_string(status)};
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  v1::ConnectError sent;
  if (!google::protobuf::util::JsonStringToMessage(body, &sent, options).ok()) return error;
  std::string name = "CODE_" + sent.code();
  std::ranges::transform(name, name.begin(), [](unsigned char letter) {
    return static_cast<char>(std::toupper(letter));
  });
  if (v1::Code_Parse(name, &error.code)) error.message = sent.message();
  for (const auto& detail : sent.details()) add_detail(error, detail.type(), detail.value());
  return error;
}

// Connect's unary calls over one HTTP/1.1 connection, which is kept between calls.
class HttpTransport final : public Transport {
 public:
  explicit HttpTransport(Address address) : address_(std::move(address)) {}

  Result<std::string> send(const Call& call) override {
    deadline_ = std::chrono::steady_clock::now() + call.timeout;
    Parser parser;
    parser.body_limit(kLargestReply);
    error_code error = socket_.is_open() ? error_code() : connect();
    if (!error) error = exchange(call, parser);
    if (error || !parser.keep_alive()) disconnect();
    if (error) {
      return tl::unexpected(
          Error{error == asio::error::timed_out ? v1::CODE_DEADLINE_EXCEEDED : v1::CODE_UNAVAILABLE,
                "no reply from " + address_.authority + ": " + error.message()});
    }
    auto& reply = parser.get();
    if (reply.result_int() == 200 && reply[http::field::content_type] == kBinaryType)
      return std::move(reply.body());
    return tl::unexpected(error_of(reply.result_int(), reply.body()));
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
    error_code error;
    const auto endpoints = tcp::resolver(context_).resolve(address_.host, address_.port, {}, error);
    if (!error) error = finish([&](auto done) { asio::async_connect(socket_, endpoints, done); });
    if (!error) socket_.set_option(tcp::no_delay(true), error);
    return error;
  }

  error_code exchange(const Call& call, Parser& parser) {
    http::request<http::string_body> request(http::verb::post, call.method, 11,
                                             std::string(call.request));
    request.set(http::field::host, address_.authority);
    request.set(http::field::content_type, kBinaryType);
    request.set("Connect-Protocol-Version", "1");
    if (!call.token.empty())
      request.set(http::field::authorization, "Bearer " + std::string(call.token));
    request.prepare_payload();
    const error_code error = finish([&](auto done) { http::async_write(socket_, request, done); });
    return error ? error
                 : finish([&](auto done) { http::async_read(socket_, buffer_, parser, done); });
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
