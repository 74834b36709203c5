#include "bench/load/caller.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>

#include "evidence/encoding.h"

namespace stonecutter::bench {

namespace asio = boost::asio;

constexpr std::size_t kEnvelope = 5;

struct Caller::Socket {
  asio::ip::tcp::socket tcp;
  std::uint16_t port;
};

Caller::Caller(const asio::any_io_executor& loop, const std::string& url)
    : socket_(new Socket{asio::ip::tcp::socket(loop),
                         static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)))}) {}
Caller::Caller(Caller&& other) noexcept = default;
Caller::~Caller() = default;

Task<int> Caller::try_call(std::string_view method, const Message& request, Message& reply) {
  constexpr std::string_view kLength = "Content-Length: ";
  const std::string head = co_await exchange_heads(method, "proto", request.SerializeAsString());
  const std::string body =
      co_await take(std::stoul(head.substr(head.find(kLength) + kLength.size())));
  const int status = std::stoi(head.substr(sizeof "HTTP/1.1"));
  if (status == 200 && !reply.ParseFromString(body)) throw std::runtime_error("a reply is garbled");
  co_return status;
}

// The server sends each message as one chunk.
Task<> Caller::stream(std::string_view method, const Message& request,
                      std::function<bool(std::string_view)> on_message) {
  const std::string bytes = request.SerializeAsString();
  co_await exchange_heads(method, "connect+proto",
                          evidence::to_bytes({std::ssize(bytes)}).substr(8 - kEnvelope) + bytes);
  while (const std::size_t size = std::stoul(co_await take_through("\r\n"), nullptr, 16)) {
    const std::string chunk = co_await take(size + 2);
    const std::string_view message = std::string_view(chunk).substr(kEnvelope, size - kEnvelope);
    if (chunk[0] != 0 && message != "{}")
      throw std::runtime_error("a stream ended with " + std::string(message));
    if (chunk[0] != 0 || !on_message(message)) break;
  }
  socket_->tcp.close();
  unread_.clear();
}

Task<std::string> Caller::exchange_heads(std::string_view method, std::string_view type,
                                         std::string body) {
  if (!socket_->tcp.is_open()) {
    co_await socket_->tcp.async_connect({asio::ip::address_v4::loopback(), socket_->port},
                                        asio::use_awaitable);
    socket_->tcp.set_option(asio::ip::tcp::no_delay(true));
  }
  body = fmt::format(
      "POST /stonecutter.v1.{} HTTP/1.1\r\nContent-Type: application/{}\r\nAuthorization: Bearer "
      "{}\r\nContent-Length: {}\r\n\r\n{}",
      method, type, token, body.size(), body);
  co_await asio::async_write(socket_->tcp, asio::buffer(body), asio::use_awaitable);
  co_return co_await take_through("\r\n\r\n");
}

Task<std::string> Caller::take(std::size_t size) {
  if (unread_.size() < size)
    co_await asio::async_read(socket_->tcp, asio::dynamic_buffer(unread_),
                              asio::transfer_at_least(size - unread_.size()), asio::use_awaitable);
  std::string taken = unread_.substr(0, size);
  unread_.erase(0, size);
  co_return taken;
}

Task<std::string> Caller::take_through(std::string_view end) {
  co_return co_await take(co_await asio::async_read_until(
      socket_->tcp, asio::dynamic_buffer(unread_), end, asio::use_awaitable));
}

}  // namespace stonecutter::bench
