#include "socket.h"

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include <boost/asio/write.hpp>

namespace stonecutter::sdk {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

struct Lookup {
  std::mutex mutex;
  std::condition_variable_any changed;
  std::optional<error_code> error;
  std::vector<tcp::endpoint> endpoints;

  void run(const Address& address) {
    asio::io_context context(1);
    error_code result;
    const auto found = tcp::resolver(context).resolve(address.host, address.port, {}, result);
    const std::scoped_lock lock(mutex);
    endpoints.assign(found.begin(), found.end());
    error = result;
    changed.notify_all();
  }
};

bool is_numeric(const std::string& host) {
  error_code error;
  asio::ip::make_address(host, error);
  return !error;
}

error_code interruption(const Socket& socket) {
  return socket.stop.stop_requested() ? asio::error::operation_aborted : asio::error::timed_out;
}

// The system's resolver cannot be interrupted, so it gets a thread that nobody has to wait for.
error_code resolve(const Address& address, const Socket& socket, std::vector<tcp::endpoint>& into) {
  const auto lookup = std::make_shared<Lookup>();
  if (is_numeric(address.host)) {
    lookup->run(address);
  } else {
    std::thread([lookup, address] { lookup->run(address); }).detach();
  }
  std::unique_lock lock(lookup->mutex);
  if (!lookup->changed.wait_until(lock, socket.stop, socket.deadline,
                                  [&] { return lookup->error.has_value(); }))
    return interruption(socket);
  into = lookup->endpoints;
  return *lookup->error;
}

}  // namespace

// Runs the operation that `start` begins.
error_code Socket::finish(const auto& start) {
  std::optional<error_code> result;
  start([&](error_code error, auto...) { result = error; });
  context_.restart();
  {
    const std::stop_callback interrupt(stop, [&] { context_.stop(); });
    context_.run_until(deadline);
  }
  if (result) return *result;
  error_code ignored;
  tcp_.close(ignored);
  context_.restart();
  context_.run();
  return interruption(*this);
}

error_code Socket::connect(const Address& address, asio::ssl::context* tls) {
  std::vector<tcp::endpoint> endpoints;
  error_code error = resolve(address, *this, endpoints);
  const auto whole = deadline;
  auto left = std::ssize(endpoints);
  for (const tcp::endpoint& endpoint : endpoints) {
    // A silent address, as on a network with broken IPv6, must leave time for the others.
    const auto now = std::chrono::steady_clock::now();
    deadline = now + ((whole - now) / left--);
    tcp_.close(error);
    error = finish([&](auto done) { tcp_.async_connect(endpoint, done); });
    if (!error) break;
  }
  deadline = whole;
  if (!error) tcp_.set_option(tcp::no_delay(true), error);
  if (error || tls == nullptr) return error;

  SSL* authenticator = tls_.emplace(tcp_, *tls).native_handle();
  const char* host = address.host.c_str();
  const bool named = is_numeric(address.host)
                         ? X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(authenticator), host) == 1
                         : SSL_set1_host(authenticator, host) == 1 &&
                               SSL_set_tlsext_host_name(authenticator, host) == 1;
  if (!named) return asio::error::invalid_argument;
  return finish([&](auto done) { tls_->async_handshake(asio::ssl::stream_base::client, done); });
}

error_code Socket::write(std::string_view bytes) {
  return finish([&](auto done) {
    tls_ ? asio::async_write(*tls_, asio::buffer(bytes), done)
         : asio::async_write(tcp_, asio::buffer(bytes), done);
  });
}

std::size_t Socket::read_some(asio::mutable_buffer into, error_code& error) {
  std::size_t count = 0;
  error = finish([&](auto done) {
    const auto counted = [&count, done](error_code result, std::size_t size) {
      count = size;
      done(result);
    };
    tls_ ? tls_->async_read_some(into, counted) : tcp_.async_read_some(into, counted);
  });
  return count;
}

bool Socket::is_quiet() {
  char byte = 0;
  error_code error;
  tcp_.non_blocking(true, error);
  if (!error) tcp_.receive(asio::buffer(&byte, 1), tcp::socket::message_peek, error);
  return error == asio::error::would_block;
}

const char* Socket::distrust() {
  const long result = tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK;
  return result == X509_V_OK ? nullptr : X509_verify_cert_error_string(result);
}

}  // namespace stonecutter::sdk
