#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <boost/asio/ip/tcp.hpp>

#include "service/support/task.h"

namespace stonecutter::bench {

using service::Task;

// A loopback connection, made when it is first needed. A broken one throws.
class Wire {
 public:
  // `source` is the loopback address that it comes from, or empty for the usual one.
  Wire(const boost::asio::any_io_executor& loop, const std::string& url, std::string source);

  [[nodiscard]] bool is_open() const { return socket_.is_open(); }
  Task<> send(std::string_view bytes);
  void close();
  // Whoever is waiting to receive finds it broken.
  void hang_up();

  // What has arrived and has not been taken. Receiving ends the life of earlier views.
  [[nodiscard]] std::string_view unread() const { return {&buffer_[taken_], filled_ - taken_}; }
  std::string_view take(std::size_t size);
  Task<> receive();

 private:
  boost::asio::ip::tcp::socket socket_;
  std::uint16_t port_;
  std::string source_;
  std::string buffer_;
  std::size_t taken_ = 0;
  std::size_t filled_ = 0;
};

// The low `count` bytes of a number, big-endian.
std::string big_endian(std::size_t number, std::size_t count);

// In gRPC and in Connect's streams, each message follows a byte of flags and its length in four.
inline constexpr std::size_t kEnvelope = 5;

}  // namespace stonecutter::bench
