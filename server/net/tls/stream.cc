#include "net/tls/stream.h"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <linux/sockios.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/ioctl.h>

namespace stonecutter::net {

namespace asio = boost::asio;
using boost::system::error_code;
using service::Task;

constexpr auto kNoThrow = asio::as_tuple(asio::use_awaitable);

Stream::Stream(Socket socket) : socket_(std::move(socket)), tls_(nullptr, SSL_free) {}

template <typename Step>
Task<Stream::Transfer> Stream::complete(Step step) {
  // A peer that always has bytes ready must not keep the loop to itself.
  co_await asio::post(socket_.get_executor(), asio::use_awaitable);
  for (;;) {
    std::size_t size = 0;
    ERR_clear_error();
    const int outcome = SSL_get_error(tls_.get(), step(size));
    if (outcome == SSL_ERROR_NONE) co_return Transfer{{}, size};
    if (outcome != SSL_ERROR_WANT_READ && outcome != SSL_ERROR_WANT_WRITE) {
      ERR_clear_error();
      co_return Transfer{asio::error::eof, 0};
    }
    const auto [error] = co_await socket_.async_wait(
        outcome == SSL_ERROR_WANT_READ ? Socket::wait_read : Socket::wait_write, kNoThrow);
    if (error) co_return Transfer{error, 0};
  }
}

Task<bool> Stream::peer_speaks_tls() {
  char first = 0;
  co_await socket_.async_receive(asio::buffer(&first, 1), Socket::message_peek, kNoThrow);
  co_return first == SSL3_RT_HANDSHAKE;
}

Task<error_code> Stream::begin_tls(SSL_CTX& context) {
  tls_.reset(SSL_new(&context));
  if (!tls_ || SSL_set_fd(tls_.get(), socket_.native_handle()) != 1)
    co_return asio::error::no_memory;
  SSL_set_mode(tls_.get(), SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  const auto handshake = SSL_is_server(tls_.get()) == 1 ? SSL_accept : SSL_connect;
  co_return std::get<error_code>(
      co_await complete([&](std::size_t&) { return handshake(tls_.get()); }));
}

Task<Stream::Transfer> Stream::read_some(asio::mutable_buffer buffer) {
  if (!tls_) return socket_.async_read_some(buffer, kNoThrow);
  return complete([this, buffer](std::size_t& size) {
    return SSL_read_ex(tls_.get(), buffer.data(), buffer.size(), &size);
  });
}

Stream::Transfer Stream::write_some(std::string_view bytes) {
  if (!tls_) {
    const ssize_t sent = send(socket_.native_handle(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return {error_code(errno, boost::system::system_category()), 0};
    return {error_code(), static_cast<std::size_t>(sent)};
  }
  std::size_t size = 0;
  ERR_clear_error();
  const int outcome =
      SSL_get_error(tls_.get(), SSL_write_ex(tls_.get(), bytes.data(), bytes.size(), &size));
  if (outcome == SSL_ERROR_NONE) return {error_code(), size};
  ERR_clear_error();
  return {outcome == SSL_ERROR_WANT_WRITE ? asio::error::would_block : asio::error::broken_pipe, 0};
}

Task<bool> Stream::wait_for_room() {
  const auto [error] = co_await socket_.async_wait(Socket::wait_write, kNoThrow);
  co_return !error;
}

bool Stream::has_bytes_under_way() {
  int bytes = 0;
  return ioctl(socket_.native_handle(), SIOCOUTQ, &bytes) == 0 && bytes > 0;
}

void Stream::end_sending() {
  if (tls_ && SSL_is_init_finished(tls_.get()) == 1) SSL_shutdown(tls_.get());
  ERR_clear_error();
  tls_.reset();
  error_code ignored;
  socket_.shutdown(Socket::shutdown_send, ignored);
}

}  // namespace stonecutter::net
