#include "bench/load/wire.h"

#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>

#include "evidence/encoding.h"

namespace stonecutter::bench {

namespace asio = boost::asio;

Wire::Wire(const asio::any_io_executor& loop, const std::string& url, std::string source)
    : socket_(loop),
      port_(static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)))),
      source_(std::move(source)) {}

// Requests come one at a time and nearly all are small, so writing seldom has to wait.
Task<> Wire::send(std::string_view bytes) {
  if (!socket_.is_open()) {
    if (!source_.empty()) {
      socket_.open(asio::ip::tcp::v4());
      socket_.bind({asio::ip::make_address_v4(source_), 0});
    }
    co_await socket_.async_connect({asio::ip::address_v4::loopback(), port_}, asio::use_awaitable);
    socket_.set_option(asio::ip::tcp::no_delay(true));
  }
  asio::write(socket_, asio::buffer(bytes));
}

void Wire::close() {
  socket_.close();
  taken_ = filled_ = 0;
}

void Wire::hang_up() {
  boost::system::error_code not_connected;
  socket_.shutdown(asio::socket_base::shutdown_both, not_connected);
}

std::string_view Wire::take(std::size_t size) {
  const std::string_view bytes = unread().substr(0, size);
  taken_ += size;
  return bytes;
}

Task<> Wire::receive() {
  constexpr std::size_t kRoom = 4 << 10;
  // A long stream must not pile up.
  if (taken_ > 0) std::ranges::copy(unread(), buffer_.begin());
  filled_ -= std::exchange(taken_, 0);
  if (buffer_.size() < filled_ + kRoom) buffer_.resize(filled_ + kRoom);
  filled_ += co_await socket_.async_read_some(asio::buffer(buffer_) + filled_, asio::use_awaitable);
}

std::string big_endian(std::size_t number, std::size_t count) {
  return evidence::to_bytes({static_cast<std::int64_t>(number)}).substr(sizeof number - count);
}

}  // namespace stonecutter::bench
