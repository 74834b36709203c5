#include "support/raw_http.h"

#include <array>
#include <cerrno>
#include <stdexcept>
#include <utility>

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace stonecutter::test {

RawHttp::RawHttp(const std::string& url, const char* from)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const auto port = static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const timeval patience{60};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  sockaddr_in own{AF_INET};
  const bool bound =
      from == nullptr || (inet_pton(AF_INET, from, &own.sin_addr) == 1 &&
                          bind(socket_, reinterpret_cast<const sockaddr*>(&own), sizeof own) == 0);
  if (!bound ||
      connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    close(socket_);
    throw std::runtime_error("cannot connect to " + url);
  }
}

RawHttp::~RawHttp() { close(socket_); }

RawHttp& RawHttp::send(const std::string& bytes) {
  if (::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
    throw std::runtime_error("the server did not take the request");
  }
  return *this;
}

std::string RawHttp::reply() {
  while (unread_.find("\r\n\r\n") == std::string::npos) {
    if (!read_more()) return {};
  }
  std::size_t size = unread_.find("\r\n\r\n") + 4;
  const std::string length = "Content-Length: ";
  if (const std::size_t at = unread_.find(length); at < size)
    size += std::stoul(unread_.substr(at + length.size()));
  while (unread_.size() < size && read_more()) {
  }
  std::string whole = unread_.substr(0, size);
  unread_.erase(0, size);
  return whole;
}

std::string RawHttp::rest() {
  while (read_more()) {
  }
  return std::exchange(unread_, {});
}

bool RawHttp::read_more() {
  std::array<char, 4'096> block{};
  const ssize_t size = recv(socket_, block.data(), block.size(), 0);
  if (size < 0 && errno == EAGAIN)
    throw std::runtime_error("the server neither replied nor closed");
  if (size > 0) unread_.append(block.data(), static_cast<std::size_t>(size));
  return size > 0;
}

std::string post_head(const std::string& method, std::size_t size, const std::string& headers) {
  return "POST /stonecutter.v1." + method + " HTTP/1.1\r\nContent-Length: " + std::to_string(size) +
         "\r\n" + headers + "Content-Type: application/json; charset=utf-8\r\n\r\n";
}

std::string post(const std::string& method, const std::string& json, const std::string& headers) {
  return post_head(method, json.size(), headers) + json;
}

std::string bearer(const std::string& token) { return "Authorization: Bearer " + token + "\r\n"; }

std::string body_of(const std::string& reply) { return reply.substr(reply.find("\r\n\r\n") + 4); }

bool is_ready(const std::string& url) {
  return RawHttp(url).send("GET /readyz HTTP/1.1\r\n\r\n").reply().starts_with("HTTP/1.1 200");
}

}  // namespace stonecutter::test
