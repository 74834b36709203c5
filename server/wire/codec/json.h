#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <google/protobuf/message.h>

#include "rules/fault.h"

namespace stonecutter::wire {

// A null number in a file is refused rather than read as 0: there it is an empty cell or a script's
// NaN.
enum class Source : std::uint8_t { kRequest, kFile };

struct JsonFault {
  rules::Fault fault;
  std::size_t offset = 0;  // Where in the text reading stopped.
};

// Reads protobuf's JSON form. Protobuf's own reader is not used: it lets the last of two equal keys
// win, passes unknown enum numbers, and quotes the input, secrets included, in its errors.
// Lists are held to list_limits.h.
[[nodiscard]] std::optional<JsonFault> read_json(std::string_view text,
                                                 google::protobuf::Message& message,
                                                 Source source = Source::kRequest);

// The same for a request. A short one goes through simdjson, which is several times as quick, but
// cannot say what is wrong with a text, or stop before the end of a long one.
[[nodiscard]] rules::Check read_json_request(std::string_view text,
                                             google::protobuf::Message& message);

// On one line, with zero values printed.
std::string to_json(const google::protobuf::Message& message);

}  // namespace stonecutter::wire
