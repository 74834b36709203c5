// gRPC over RFC 9113, one call at a time. The reply's headers are never decoded: a call has
// succeeded if it brought a message.
#include "bench/load/caller.h"

namespace stonecutter::bench {
namespace {

enum FrameType : std::uint8_t {
  kData = 0,
  kHeaders = 1,
  kReset = 3,
  kSettings = 4,
  kPing = 6,
  kGoAway = 7,
  kWindowUpdate = 8,
};
constexpr std::size_t kFrameHead = 9;
constexpr std::size_t kEndStream = 1;
constexpr std::size_t kAcknowledged = 1;
constexpr std::size_t kEndHeaders = 4;

std::string frame(FrameType type, std::size_t flags, std::size_t stream, std::string_view payload) {
  return (big_endian((payload.size() << 16) + (std::size_t{type} << 8) + flags, 5) +
          big_endian(stream, 4))
      .append(payload);
}

std::size_t number_in(std::string_view bytes) {
  std::size_t number = 0;
  for (const char byte : bytes) number = (number << 8) + static_cast<unsigned char>(byte);
  return number;
}

// A literal field of RFC 7541 that joins no table. Its value must be under 255 bytes.
std::string header(std::string_view name, std::string_view value) {
  constexpr std::size_t kShort = 127;
  std::string bytes = big_endian(name.size(), 2).append(name);
  bytes += big_endian(std::min(value.size(), kShort), 1);
  if (value.size() >= kShort) bytes += big_endian(value.size() - kShort, 1);
  return bytes.append(value);
}

// The window that it opens is wider than any benchmark needs.
std::string preface() {
  return "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(kSettings, 0, 0, "") +
         frame(kWindowUpdate, 0, 0, big_endian(std::size_t{1} << 30, 4));
}

}  // namespace

Task<Reply> Caller::exchange_frames(const Request& request) {
  static const std::string usual = header(":method", "POST") + header(":scheme", "http") +
                                   header(":authority", "localhost") + header("te", "trailers") +
                                   header("content-type", "application/grpc");
  const std::string fields =
      header(":path", std::string("/stonecutter.v1.").append(request.method)) + usual +
      header("authorization", std::string("Bearer ").append(request.token));
  const std::size_t stream = (2 * calls_++) + 1;
  co_await wire_.send((wire_.is_open() ? "" : preface()) +
                      frame(kHeaders, kEndHeaders, stream, fields) +
                      frame(kData, kEndStream, stream,
                            big_endian(request.message.size(), kEnvelope) + request.message));
  message_.clear();
  while (true) {
    while (wire_.unread().size() < kFrameHead ||
           wire_.unread().size() < kFrameHead + number_in(wire_.unread().substr(0, 3)))
      co_await wire_.receive();
    const std::string_view head = wire_.take(kFrameHead);
    const std::string_view payload = wire_.take(number_in(head.substr(0, 3)));
    const auto type = static_cast<FrameType>(head[3]);
    const std::size_t flags = number_in(head.substr(4, 1));
    if ((type == kSettings || type == kPing) && flags != kAcknowledged)
      co_await wire_.send(frame(type, kAcknowledged, 0, type == kPing ? payload : ""));
    if (type == kGoAway || (type == kReset && number_in(head.substr(5)) == stream))
      throw std::runtime_error("gRPC hung up");
    if (type == kData) message_ += payload;
    if (type == kHeaders && (flags & kEndStream) != 0) break;
  }
  co_return message_.empty() ? Reply{500}
                             : Reply{200, std::string_view(message_).substr(kEnvelope)};
}

}  // namespace stonecutter::bench
