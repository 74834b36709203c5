#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <stop_token>
#include <string_view>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "transports.h"

namespace stonecutter::sdk {

// A TCP connection, with or without TLS, whose operations block until they end, the deadline passes
// (timed_out) or the call is stopped (operation_aborted). After an error it is of no more use.
class Socket {
 public:
  using ErrorCode = boost::system::error_code;

  std::chrono::steady_clock::time_point deadline;
  std::stop_token stop;

  // `tls` may be null, and otherwise must outlive it.
  ErrorCode connect(const Address& address, boost::asio::ssl::context* tls);
  ErrorCode write(std::string_view bytes);
  // The end of the stream is `eof`.
  std::size_t read_some(boost::asio::mutable_buffer into, ErrorCode& error);

  // Whether the other end has neither closed it nor sent anything unasked.
  bool is_quiet();
  // Why the handshake refused the server's certificate, or null if it did not.
  const char* distrust();

 private:
  ErrorCode finish(const auto& start);

  boost::asio::io_context context_{1};
  boost::asio::ip::tcp::socket tcp_{context_};
  std::optional<boost::asio::ssl::stream<boost::asio::ip::tcp::socket&>> tls_;
};

}  // namespace stonecutter::sdk
