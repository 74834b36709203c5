#include "connect.h"

#include <algorithm>
#include <cctype>

#include <google/protobuf/util/json_util.h>

#include "transports.h"

namespace stonecutter::sdk {
namespace {

// A byte of flags, and a length in four.
constexpr std::size_t kEnvelopeSize = 5;
constexpr char kEndOfStream = 2;

// For a reply that is not the server's own, such as a proxy's.
v1::Code code_of_status(unsigned status) {
  if (status == 401) return v1::CODE_UNAUTHENTICATED;
  if (status == 403) return v1::CODE_PERMISSION_DENIED;
  if (status == 404) return v1::CODE_UNIMPLEMENTED;
  return is_transient_status(status) ? v1::CODE_UNAVAILABLE : v1::CODE_UNKNOWN;
}

bool parse(const std::string& json, google::protobuf::Message& message) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  return google::protobuf::util::JsonStringToMessage(json, &message, options).ok();
}

Error as_sent(const v1::ConnectError& sent, Error error) {
  std::string name = "CODE_" + sent.code();
  std::ranges::transform(name, name.begin(), [](unsigned char letter) {
    return static_cast<char>(std::toupper(letter));
  });
  if (v1::Code_Parse(name, &error.code)) error.message = sent.message();
  for (const auto& detail : sent.details()) add_detail(error, detail.type(), detail.value());
  return error;
}

}  // namespace

std::string enveloped(std::string_view message) {
  std::string bytes(1, '\0');
  for (int shift = 24; shift >= 0; shift -= 8)
    bytes.push_back(static_cast<char>(message.size() >> shift));
  return bytes.append(message);
}

std::optional<Result<void>> take_messages(std::string& unread, const OnMessage& on_message) {
  while (unread.size() >= kEnvelopeSize) {
    std::size_t size = 0;
    for (std::size_t i = 1; i < kEnvelopeSize; ++i)
      size = (size << 8) + static_cast<unsigned char>(unread[i]);
    if (size > kLargestReply)
      return tl::unexpected(
          Error{v1::CODE_RESOURCE_EXHAUSTED, "a message of the stream is over 64 MiB"});
    if (unread.size() < kEnvelopeSize + size) break;
    const std::string message = unread.substr(kEnvelopeSize, size);
    if ((unread[0] & kEndOfStream) != 0) {
      v1::ConnectStreamEnd end;
      if (parse(message, end) && !end.has_error()) return Result<void>();
      return tl::unexpected(
          as_sent(end.error(), {v1::CODE_UNKNOWN, "the stream ended in an unexpected way"}));
    }
    unread.erase(0, kEnvelopeSize + size);
    on_message(message);
  }
  return std::nullopt;
}

}  // namespace stonecutter::sdk

stonecutter::Error stonecutter::error_of_http_reply(unsigned status, const std::string& body) {
  const Error error{sdk::code_of_status(status),
                    "an unexpected reply with HTTP status " + std::to_string(status)};
  v1::ConnectError sent;
  return sdk::parse(body, sent) ? sdk::as_sent(sent, error) : error;
}
