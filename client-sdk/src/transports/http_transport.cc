#include <mutex>
#include <sstream>
#include <utility>
#include <vector>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "connect.h"
#include "socket.h"
#include "transports.h"

namespace stonecutter::sdk {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr const char* kUnaryType = "application/proto";
constexpr const char* kStreamType = "application/connect+proto";
// Firewalls, such as AWS's by default, block a request that has none.
constexpr const char* kUserAgent = "stonecutter-sdk/" STONECUTTER_VERSION;

std::string request_text(const Call& call, const Address& address, const char* type,
                         std::string body) {
  const std::string target = address.prefix + std::string(call.method);
  http::request<http::string_body> request(http::verb::post, target, 11, std::move(body));
  request.set(http::field::host, address.authority);
  request.set(http::field::user_agent, kUserAgent);
  request.set(http::field::content_type, type);
  request.set("Connect-Protocol-Version", "1");
  if (!call.token.empty())
    request.set(http::field::authorization, "Bearer " + std::string(call.token));
  request.prepare_payload();
  std::ostringstream text;
  text << request;
  return std::move(text).str();
}

// One reply as it arrives.
struct Arrival {
  std::unique_ptr<Socket> socket;
  boost::beast::flat_buffer unparsed;
  http::response_parser<http::string_body> parser;
  error_code error;

  [[nodiscard]] bool goes_on() const { return !error && !parser.is_done(); }

  [[nodiscard]] bool is_of(const char* type) const {
    return parser.get().result_int() == 200 && parser.get()[http::field::content_type] == type;
  }

  // The first call parses the head and no further.
  void read_more() {
    constexpr std::size_t kAtOnce = std::size_t{64} << 10;
    while (true) {
      if (unparsed.size() > 0) {
        unparsed.consume(parser.put(unparsed.data(), error));
        if (error != http::error::need_more) return;
      }
      unparsed.commit(socket->read_some(unparsed.prepare(kAtOnce), error));
      if (error == asio::error::eof && parser.got_some()) return parser.put_eof(error);
      if (error) return;
    }
  }
};

// Connect over HTTP/1.1. Each call has a connection to itself, which is kept for a later one.
class HttpTransport final : public Transport {
 public:
  HttpTransport(Address address, std::unique_ptr<asio::ssl::context> tls)
      : address_(std::move(address)), tls_(std::move(tls)) {}

  Result<std::string> send(const Call& call) override {
    Arrival reply;
    begin(call, request_text(call, address_, kUnaryType, std::string(call.request)), reply);
    while (reply.goes_on()) reply.read_more();
    return end(reply, kUnaryType).map([&] { return std::move(reply.parser.get().body()); });
  }

  Result<void> stream(const Call& call, const OnMessage& on_message) override {
    Arrival reply;
    begin(call, request_text(call, address_, kStreamType, enveloped(call.request)), reply);
    const bool streaming = !reply.error && reply.is_of(kStreamType);
    if (streaming) reply.parser.body_limit(boost::none);
    const OnMessage pass_on = [&](const std::string& message) {
      on_message(message);
      reply.socket->deadline = std::chrono::steady_clock::now() + call.timeout + call.silence;
    };
    std::optional<Result<void>> result;
    while (reply.goes_on() && result.value_or(Result<void>())) {
      reply.read_more();
      std::string& body = reply.parser.get().body();
      if (streaming && !result) result = take_messages(body, pass_on);
      if (result) body.clear();
    }
    return end(reply, kStreamType).and_then([&] {
      return result.value_or(
          tl::unexpected(Error{v1::CODE_UNAVAILABLE, "the stream was cut short"}));
    });
  }

 private:
  static constexpr std::size_t kMostIdle = 4;

  // Null if none is left that the server has not closed.
  std::unique_ptr<Socket> take_idle() {
    const std::scoped_lock lock(mutex_);
    while (!idle_.empty()) {
      auto socket = std::move(idle_.back());
      idle_.pop_back();
      if (socket->is_quiet()) return socket;
    }
    return nullptr;
  }

  // Sends the request, and reads the head of the reply.
  void begin(const Call& call, const std::string& request, Arrival& reply) {
    reply.parser.body_limit(kLargestReply);
    reply.socket = take_idle();
    const bool fresh = !reply.socket;
    try {
      if (fresh) reply.socket = std::make_unique<Socket>();
      reply.socket->deadline = std::chrono::steady_clock::now() + call.timeout;
      reply.socket->stop = call.stop;
      if (fresh) reply.error = reply.socket->connect(address_, tls_.get());
    } catch (const boost::system::system_error& failure) {
      // Asio throws when the process is out of descriptors.
      reply.error = failure.code();
    }
    if (!reply.error) reply.error = reply.socket->write(request);
    if (!reply.error) reply.read_more();
  }

  Result<void> end(Arrival& reply, const char* type) {
    const std::scoped_lock lock(mutex_);
    if (reply.error) {
      // What ended this one has most likely ended them too.
      if (reply.error != asio::error::operation_aborted) idle_.clear();
      if (const char* why = reply.socket ? reply.socket->distrust() : nullptr)
        return tl::unexpected(untrusted(address_.authority, why));
      const bool late = reply.error == asio::error::timed_out;
      return tl::unexpected(
          Error{late ? v1::CODE_DEADLINE_EXCEEDED : v1::CODE_UNAVAILABLE,
                "no reply from " + address_.authority + ": " + reply.error.message()});
    }
    if (reply.parser.is_done() && reply.parser.keep_alive() && idle_.size() < kMostIdle)
      idle_.push_back(std::move(reply.socket));
    if (reply.is_of(type)) return {};
    const auto& message = reply.parser.get();
    Error error = error_of_http_reply(message.result_int(), message.body());
    if (error.code == v1::CODE_UNIMPLEMENTED && !address_.prefix.empty())
      error.message += "; is there a proxy that takes " + address_.prefix + " off the path?";
    return tl::unexpected(std::move(error));
  }

  Address address_;
  std::unique_ptr<asio::ssl::context> tls_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Socket>> idle_;
};

}  // namespace

Result<std::unique_ptr<Transport>> open_http(const Address& address) {
  if (!address.roots) return std::make_unique<HttpTransport>(address, nullptr);
  auto tls = std::make_unique<asio::ssl::context>(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(tls->native_handle(), TLS1_2_VERSION);
  tls->set_verify_mode(asio::ssl::verify_peer);
  error_code error;
  if (address.roots->empty()) {
    tls->set_default_verify_paths(error);
  } else {
    tls->add_certificate_authority(asio::buffer(*address.roots), error);
  }
  if (error) {
    return tl::unexpected(
        Error{v1::CODE_INVALID_ARGUMENT,
              "the certificate authorities cannot be loaded: " + error.message()});
  }
  return std::make_unique<HttpTransport>(address, std::move(tls));
}

}  // namespace stonecutter::sdk
