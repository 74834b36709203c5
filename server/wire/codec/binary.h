#pragma once

#include <string_view>

#include <google/protobuf/message.h>

#include "rules/fault.h"

namespace stonecutter::wire {

// Parses binary protobuf. Unlike protobuf itself, it refuses unknown fields and enum numbers: a
// field that the server would silently skip must not cost a try. Lists are held to list_limits.h.
[[nodiscard]] rules::Check read_binary(std::string_view bytes, google::protobuf::Message& message);

// Gives a reply a field whose message is in binary already, to save parsing it only to write it out
// again. Both encodings then have it, but the field's own accessors do not.
void set_encoded_field(google::protobuf::Message& message, int number, const std::string& bytes);

}  // namespace stonecutter::wire
