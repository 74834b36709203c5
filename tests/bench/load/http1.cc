#include <charconv>

#include <fmt/core.h>

#include "bench/load/caller.h"

namespace stonecutter::bench {
namespace {

constexpr std::string_view kLineEnd = "\r\n";
constexpr std::string_view kHeadEnd = "\r\n\r\n";

std::string post(const Request& request, std::string_view type) {
  return fmt::format(
      "POST /stonecutter.v1.{} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/{}\r\n"
      "Authorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{}",
      request.method, type, request.token, request.message.size(), request.message);
}

std::size_t number_after(std::string_view text, std::string_view label, int base = 10) {
  const std::string_view rest = text.substr(text.find(label)).substr(label.size());
  std::size_t number = 0;
  std::from_chars(rest.begin(), rest.end(), number, base);
  return number;
}

Task<std::string_view> take_through(Wire& wire, std::string_view end) {
  std::size_t at = 0;
  while ((at = wire.unread().find(end)) == std::string_view::npos) co_await wire.receive();
  co_return wire.take(at + end.size());
}

Task<Reply> take_body(Wire& wire, std::string_view head) {
  const auto status = static_cast<int>(number_after(head, "HTTP/1.1 "));
  const std::size_t size = number_after(head, "Content-Length: ");
  while (wire.unread().size() < size) co_await wire.receive();
  co_return Reply{status, wire.take(size)};
}

}  // namespace

Task<Reply> Caller::exchange_text(const Request& request) {
  co_await wire_.send(post(request, protocol_ == Protocol::kJson ? "json" : "proto"));
  co_return co_await take_body(wire_, co_await take_through(wire_, kHeadEnd));
}

Task<> Caller::stream(Request request, std::function<bool(std::string_view)> on_message) {
  co_await open_stream(std::move(request));
  while (const auto message = co_await next_message()) {
    if (!on_message(*message)) break;
  }
  wire_.close();
}

Task<> Caller::open_stream(Request request) {
  request.message.insert(0, big_endian(request.message.size(), kEnvelope));
  co_await wire_.send(post(request, "connect+proto"));
  const std::string_view head = co_await take_through(wire_, kHeadEnd);
  if (!head.starts_with("HTTP/1.1 200")) throw Refused((co_await take_body(wire_, head)).message);
}

// The server sends each message as one chunk.
Task<std::optional<std::string_view>> Caller::next_message() {
  const std::size_t size = number_after(co_await take_through(wire_, kLineEnd), "", 16);
  while (wire_.unread().size() < size + kLineEnd.size()) co_await wire_.receive();
  const std::string_view chunk = wire_.take(size + kLineEnd.size());
  const std::string_view message = chunk.substr(kEnvelope, size - kEnvelope);
  if (chunk[0] == 0) co_return message;
  wire_.close();
  if (message != "{}") throw Refused(message);
  co_return std::nullopt;
}

}  // namespace stonecutter::bench
