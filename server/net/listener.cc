#include "net/listener.h"

#include <algorithm>
#include <charconv>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/core.h>
#include <sys/resource.h>

#include "telemetry/log.h"

namespace stonecutter::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

// About what the process holds besides connections, and what is kept free for it.
constexpr rlim_t kOtherDescriptors = 48;

tcp::endpoint resolve(const Executor& loop, const std::string& address) {
  const std::size_t colon = address.rfind(':');
  std::uint16_t port = 0;
  const char* end = address.data() + address.size();
  const auto parsed = std::from_chars(address.data() + (colon + 1), end, port);
  if (colon == std::string::npos || colon == 0 || parsed.ec != std::errc{} || parsed.ptr != end) {
    throw std::runtime_error("it must be host:port, such as 127.0.0.1:8080 or [::]:8080");
  }
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return *tcp::resolver(loop).resolve(host, std::to_string(port), tcp::resolver::passive).begin();
}

// The system gives out the lowest free descriptor, so its number says how many are open. That
// counts gRPC's connections too, whose closing is not reported.
int first_refused_descriptor(int max_connections) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(
      std::min(static_cast<rlim_t>(max_connections) + kOtherDescriptors,
               limit.rlim_cur - std::min(kOtherDescriptors, limit.rlim_cur / 4)));
}

}  // namespace

class Listener::Acceptor {
 public:
  Acceptor(const Executor& loop, const tcp::endpoint& endpoint) : socket_(loop, endpoint) {}

  tcp::acceptor& socket() { return socket_; }

  static service::Task<> run(std::shared_ptr<Acceptor> self, int first_refused,
                             std::string when_full, std::function<void(Accepted)> on_connection) {
    tcp::acceptor& socket = self->socket_;
    const bool ipv6 = socket.is_open() && socket.local_endpoint().address().is_v6();
    while (socket.is_open()) {
      auto [error, connection] = co_await socket.async_accept(asio::as_tuple(asio::use_awaitable));
      if (!socket.is_open()) break;
      if (error) {
        telemetry::log_warning("cannot accept a connection: " + error.message());
        asio::steady_timer pause(socket.get_executor(), std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
        continue;
      }
      // These fail only if the client has gone already, which the first read will show.
      connection.non_blocking(true, error);
      connection.set_option(tcp::no_delay(true), error);
      if (connection.native_handle() < first_refused) {
        on_connection({connection.release(), ipv6});
      } else {
        connection.write_some(asio::buffer(when_full), error);
      }
    }
  }

  service::Task<> close() {
    socket_.close();
    co_return;
  }

 private:
  tcp::acceptor socket_;
};

Listener::Listener(const Executor& loop, const std::string& flag, const std::string& address) {
  const auto refusal = [&](const std::string& why) {
    return std::runtime_error(fmt::format("cannot listen on {} {}: {}", flag, address, why));
  };
  try {
    acceptor_ = std::make_shared<Acceptor>(loop, resolve(loop, address));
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

void Listener::start(int max_connections, std::string when_full,
                     std::function<void(Accepted)> on_connection) {
  spawn(acceptor_->socket().get_executor(),
        Acceptor::run(acceptor_, first_refused_descriptor(max_connections), std::move(when_full),
                      std::move(on_connection)));
}

}  // namespace stonecutter::net
