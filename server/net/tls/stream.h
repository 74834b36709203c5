#pragma once

#include <memory>
#include <string_view>
#include <tuple>

#include <boost/asio/ip/tcp.hpp>

#include "service/support/task.h"

struct ssl_ctx_st;
struct ssl_st;

namespace stonecutter::net {

// A connection's bytes, through TLS once that is begun. OpenSSL works on the socket itself, since
// Asio's ssl::stream would hold four buffers of 17 KB for each idle connection.
class Stream {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  using Transfer = std::tuple<boost::system::error_code, std::size_t>;

  // The socket must not block. Cancelling it cancels whatever the stream is waiting for.
  explicit Stream(Socket socket);

  Socket& socket() { return socket_; }

  // Waits for the peer's first byte, and says whether a handshake begins with it.
  service::Task<bool> peer_speaks_tls();
  // The handshake, on the side that `context` was made for.
  service::Task<boost::system::error_code> begin_tls(ssl_ctx_st& context);

  service::Task<Transfer> read_some(boost::asio::mutable_buffer buffer);
  // It does not wait. After `would_block`, the next write must begin with the same bytes.
  Transfer write_some(std::string_view bytes);
  // False if the wait was cancelled.
  service::Task<bool> wait_for_room();
  // Whether the peer's system has yet to acknowledge some of what was written.
  bool has_bytes_under_way();

  // Tells the peer that nothing more will be sent. What is read after it is not decrypted.
  void end_sending();

 private:
  // Repeats a call into OpenSSL until it has what it needs from the socket.
  template <typename Step>
  service::Task<Transfer> complete(Step step);

  Socket socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
};

}  // namespace stonecutter::net
