#include "net/http/reply_writer.h"

#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace stonecutter::net {

using service::Task;

Task<bool> ReplyWriter::send(Response response, Framing framing) {
  std::string bytes = head_of(response, framing);
  if (!framing.head_only) bytes += std::exchange(response.body, {});
  co_await write(std::string_view(bytes).substr(std::exchange(head_begun_, false) ? 1 : 0));
  if (framing.head_only) co_return !broken_;
  if (!response.lasting_body.empty()) co_await write(response.lasting_body);
  if (response.stream) {
    streaming_ = true;
    chunked_ = framing.chunked;
    co_await response.stream(std::bind_front(&ReplyWriter::send_message, this));
    if (chunked_) co_await write(chunk_of({}));
    streaming_ = false;
  }
  co_return !broken_;
}

Task<bool> ReplyWriter::send_message(std::string bytes) {
  // A reader that keeps up must not keep the loop to itself.
  co_await boost::asio::post(stream_->socket().get_executor(), boost::asio::use_awaitable);
  if (impatient_ && !unsent_.empty()) co_return false;
  if (chunked_) bytes = chunk_of(bytes);
  if (!unsent_.empty()) bytes.insert(0, std::exchange(unsent_, {}));
  const bool sent = co_await write(bytes);
  test_client();
  co_return sent;
}

Task<bool> ReplyWriter::write(std::string_view bytes) {
  allowance_.begin_message();
  while (!bytes.empty() && !broken_) {
    const auto [error, size] = stream_->write_some(bytes);
    bytes.remove_prefix(size);
    allowance_.count(size);
    if (error != boost::asio::error::would_block) {
      broken_ = error.failed();
    } else if (impatient_) {
      unsent_ = bytes;
      break;
    } else {
      waiting_ = true;
      const bool has_room = co_await stream_->wait_for_room();
      waiting_ = false;
      broken_ = !has_room && !impatient_;
    }
  }
  co_return bytes.empty() && !broken_;
}

ReadingAllowance::Clock::time_point ReplyWriter::deadline() const {
  return waiting_ ? allowance_.deadline() : ReadingAllowance::Clock::time_point::max();
}

void ReplyWriter::watch_client(std::function<void()> on_gone) {
  on_gone_ = std::move(on_gone);
  Stream::Socket& socket = stream_->socket();
  watch_.emplace(socket.get_executor(), socket.native_handle(),
                 [this](HangUp hang_up) { on_hang_up(hang_up); });
}

void ReplyWriter::stop_waiting_for_reader() {
  impatient_ = true;
  if (waiting_) stream_->socket().cancel();
}

void ReplyWriter::end_call() {
  watch_.reset();
  on_gone_ = nullptr;
  impatient_ = client_in_doubt_ = false;
}

void ReplyWriter::on_hang_up(HangUp hang_up) {
  if (hang_up == HangUp::kGone) {
    watch_.reset();
    broken_ = true;
    std::exchange(on_gone_, nullptr)();
  } else {
    client_in_doubt_ = true;
    test_client();
  }
}

// A client that has closed answers any byte with a reset, and one that still reads takes it. So
// the reply's first byte goes early, or a zero before the next chunk's size. A stream without
// chunks has no byte that is sure to come next, and so its next message is the test.
void ReplyWriter::test_client() {
  if (waiting_ || !unsent_.empty() || !std::exchange(client_in_doubt_, false)) return;
  // Bytes that are on their way do as well, and without them there is room for one.
  if (head_begun_ || (streaming_ && !chunked_) || stream_->has_bytes_under_way()) return;
  const auto [error, size] = stream_->write_some(streaming_ ? "0" : "H");
  broken_ = broken_ || error.failed();
  head_begun_ = !streaming_;
}

}  // namespace stonecutter::net
