#pragma once

#include <optional>
#include <string>

#include "net/http/framing.h"
#include "net/http/hang_up_watch.h"
#include "net/reading_allowance.h"
#include "net/tls/stream.h"

namespace stonecutter::net {

// Sends a connection's replies, and finds out whether anyone is there to take them. Only for the
// connection's thread.
class ReplyWriter {
 public:
  ReplyWriter(Stream& stream, std::chrono::milliseconds patience)
      : stream_(&stream), allowance_(patience) {}

  // These return whether all of it went.
  service::Task<bool> send(Response response, Framing framing);
  service::Task<bool> write(std::string_view bytes);

  // Once a write has failed, nothing more can be sent.
  [[nodiscard]] bool is_broken() const { return broken_; }
  // When the owner should cancel the socket, since the reader is too slow.
  [[nodiscard]] ReadingAllowance::Clock::time_point deadline() const;

  // These two do what `service::Call` says of them, until `end_call`.
  void watch_client(std::function<void()> on_gone);
  void stop_waiting_for_reader();
  void end_call();

 private:
  service::Task<bool> send_message(std::string bytes);
  void on_hang_up(HangUp hang_up);
  void test_client();

  Stream* stream_;
  ReadingAllowance allowance_;
  std::string unsent_;  // The rest of a message that was given up. It goes before the stream's end.
  bool waiting_ = false;
  bool impatient_ = false;
  bool broken_ = false;

  std::optional<HangUpWatch> watch_;
  std::function<void()> on_gone_;
  bool client_in_doubt_ = false;
  bool streaming_ = false;
  bool chunked_ = false;
  bool head_begun_ = false;  // Its first byte was sent early.
};

}  // namespace stonecutter::net
