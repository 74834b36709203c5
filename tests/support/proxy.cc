#include "support/proxy.h"

#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace stonecutter::test {
namespace {

sockaddr_in loopback(std::uint16_t port) {
  return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

int without_delay(int socket) {
  const int on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return socket;
}

}  // namespace

Proxy::Proxy(const std::string& server_url)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, any, size) != 0 || listen(listener_, 64) != 0 ||
      getsockname(listener_, any, &size) != 0)
    throw std::runtime_error("the proxy cannot listen");
  url_ = server_url.substr(0, server_url.rfind(':') + 1) + std::to_string(ntohs(address.sin_port));
  point_at(server_url);
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

Proxy::~Proxy() {
  thread_ = {};
  for (const Link& link : links_) {
    close(link.client.socket);
    close(link.server.socket);
  }
  close(listener_);
}

void Proxy::set(Mode mode) {
  const std::scoped_lock lock(mutex_);
  mode_ = mode;
}

void Proxy::point_at(const std::string& server_url) {
  const std::scoped_lock lock(mutex_);
  server_port_ =
      static_cast<std::uint16_t>(std::stoi(server_url.substr(server_url.rfind(':') + 1)));
}

void Proxy::cut() {
  const std::scoped_lock lock(mutex_);
  for (const Link& link : links_) {
    shutdown(link.client.socket, SHUT_RDWR);
    shutdown(link.server.socket, SHUT_RDWR);
  }
}

void Proxy::cut_at_reply(const std::string& part) {
  const std::scoped_lock lock(mutex_);
  fatal_part_ = part;
}

int Proxy::round_trips() {
  const std::scoped_lock lock(mutex_);
  return round_trips_;
}

int Proxy::reads_lost() {
  const std::scoped_lock lock(mutex_);
  return reads_lost_;
}

void Proxy::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::vector<pollfd> watched{{listener_, POLLIN}};
    for (const Link& link : links_) {
      watched.push_back({link.client.socket, POLLIN});
      watched.push_back({link.server.socket, POLLIN});
    }
    poll(watched.data(), watched.size(), 10);
    const std::scoped_lock lock(mutex_);
    admit();
    links_.remove_if([&](Link& link) {
      if (relay(link.client, link.server, Mode::kLoseRequests) &&
          relay(link.server, link.client, Mode::kLoseReplies))
        return false;
      close(link.client.socket);
      close(link.server.socket);
      return true;
    });
  }
}

void Proxy::admit() {
  const int client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
  if (client < 0) return;
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const sockaddr_in address = loopback(server_port_);
  if (mode_ != Mode::kRefuse &&
      connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
    links_.push_back({{without_delay(client)}, {without_delay(server)}});
  } else {
    close(client);
    close(server);
  }
}

bool Proxy::relay(End& from, End& to, Mode losing) {
  std::array<char, 16'384> bytes{};
  const ssize_t size = recv(from.socket, bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (size <= 0) return size < 0 && errno == EAGAIN;
  from.silenced = from.silenced || mode_ == losing;
  const bool is_reply = losing == Mode::kLoseReplies;
  if (!std::exchange(from.spoke_last, true) && is_reply) ++round_trips_;
  to.spoke_last = false;
  const bool fatal =
      is_reply && !fatal_part_.empty() &&
      std::string_view(bytes.data(), static_cast<std::size_t>(size)).find(fatal_part_) !=
          std::string_view::npos;
  if (fatal) fatal_part_.clear();
  const bool cutting = fatal || (mode_ == Mode::kFlaky && dice_() % 12 == 0);
  if (from.silenced || cutting) {
    ++reads_lost_;
    return !cutting;
  }
  return send(to.socket, bytes.data(), static_cast<std::size_t>(size), MSG_NOSIGNAL) == size;
}

}  // namespace stonecutter::test
