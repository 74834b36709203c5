#include "net/listener.h"

#include <charconv>
#include <limits>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/core.h>
#include <netinet/tcp.h>

#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

// Otherwise the system holds up to 4 MiB for a slow reader. What is on its way is not limited, so a
// fast one far off is not slowed.
constexpr int kMostUnsentBytes = 64 << 10;

// A proxy's connections carry many clients, so they are never taken for one heavy address's.
Holder holder_of(const ClientAddresses& addresses, const asio::ip::address& peer,
                 Audience audience) {
  Holder holder{addresses.of(peer, {})};
  if (audience == Audience::kOperators) holder.spared = kConnectionsKeptForOperators;
  if (addresses.is_proxy(peer)) holder.spared = std::numeric_limits<std::size_t>::max();
  return holder;
}

tcp::endpoint resolve(const Executor& loop, const std::string& address) {
  const auto [host, port] = split_address(address);
  return *tcp::resolver(loop).resolve(host, port, tcp::resolver::passive).begin();
}

// [::] is every address of both kinds, whatever the system's default, and even without IPv6.
tcp::acceptor listen_at(const Executor& loop, tcp::endpoint endpoint) {
  tcp::acceptor socket(loop);
  boost::system::error_code error;
  socket.open(endpoint.protocol(), error);
  if (error == asio::error::address_family_not_supported && endpoint.address().is_unspecified())
    endpoint.address(asio::ip::address_v4::any());
  if (error) socket.open(endpoint.protocol());
  if (endpoint.address().is_v6()) socket.set_option(asio::ip::v6_only(false));
  socket.set_option(tcp::acceptor::reuse_address(true));
  // Its connections inherit this.
  setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kMostUnsentBytes,
             sizeof kMostUnsentBytes);
  socket.bind(endpoint);
  socket.listen();
  return socket;
}

}  // namespace

std::pair<std::string, std::string> split_address(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  std::uint16_t port = 0;
  const char* end = address.data() + address.size();
  const auto parsed = std::from_chars(address.data() + (colon + 1), end, port);
  if (colon == std::string::npos || colon == 0 || parsed.ec != std::errc{} || parsed.ptr != end) {
    throw std::runtime_error("it must be host:port, such as 127.0.0.1:8080 or [::]:8080");
  }
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return {host, std::to_string(port)};
}

class Listener::Acceptor {
 public:
  Acceptor(ServerContext& server, std::string name, const Executor& loop,
           const tcp::endpoint& endpoint)
      : server_(&server), name_(std::move(name)), socket_(listen_at(loop, endpoint)) {}

  tcp::acceptor& socket() { return socket_; }

  static service::Task<> run(std::shared_ptr<Acceptor> self, Audience audience,
                             std::function<std::string()> when_full,
                             std::function<void(const Accepted&)> on_connection) {
    tcp::acceptor& socket = self->socket_;
    ServerContext& server = *self->server_;
    bool failing = false;
    while (socket.is_open()) {
      tcp::endpoint peer;
      auto [error, connection] =
          co_await socket.async_accept(peer, asio::as_tuple(asio::use_awaitable));
      if (!socket.is_open()) break;
      if (error) {
        if (!std::exchange(failing, true))
          telemetry::log_warning("cannot accept connections for now: " + error.message());
        asio::steady_timer pause(socket.get_executor(), std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
        continue;
      }
      failing = false;
      // These fail only if the client has gone already, which the first read will show.
      connection.non_blocking(true, error);
      connection.set_option(tcp::no_delay(true), error);
      const bool admitted = server.connections.admits(
          {connection.native_handle(), peer, holder_of(server.addresses, peer.address(), audience),
           self->name_},
          audience == Audience::kOperators);
      telemetry::count_connection(self->name_, admitted ? "accepted" : "refused");
      if (admitted) {
        on_connection({connection.release(), peer});
      } else if (when_full && !server.certificate) {
        connection.write_some(asio::buffer(when_full()), error);
      }
    }
  }

  service::Task<> close() {
    socket_.close();
    co_return;
  }

 private:
  ServerContext* server_;
  std::string name_;
  tcp::acceptor socket_;
};

Listener::Listener(ServerContext& server, const std::string& name, const std::string& address,
                   Audience audience)
    : audience_(audience) {
  const Executor loop = server.loops.next();
  const auto refusal = [&](const std::string& why) {
    return std::runtime_error(fmt::format("cannot listen on --{} {}: {}", name, address, why));
  };
  try {
    acceptor_ = std::make_shared<Acceptor>(server, name, loop, resolve(loop, address));
  } catch (const boost::system::system_error& error) {
    throw refusal(error.code().message());
  } catch (const std::runtime_error& error) {
    throw refusal(error.what());
  }
  const tcp::endpoint bound = acceptor_->socket().local_endpoint();
  const std::string host = bound.address().to_string();
  address_ = fmt::format("{}:{}", bound.address().is_v6() ? "[" + host + "]" : host, bound.port());
}

Listener::~Listener() { run_and_wait(acceptor_->socket().get_executor(), acceptor_->close()); }

void Listener::start(std::function<std::string()> when_full,
                     std::function<void(const Accepted&)> on_connection) {
  spawn(acceptor_->socket().get_executor(),
        Acceptor::run(acceptor_, audience_, std::move(when_full), std::move(on_connection)));
}

}  // namespace stonecutter::net
