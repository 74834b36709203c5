#pragma once

#include <string_view>

#include <google/protobuf/message.h>

#include "rules/fault.h"

namespace stonecutter::wire {

// Parses binary protobuf. Unlike protobuf itself, it refuses unknown fields and enum numbers: a
// field that the server would silently skip must not cost a try. Lists are held to list_limits.h.
[[nodiscard]] rules::Check read_binary(std::string_view bytes, google::protobuf::Message& message);

}  // namespace stonecutter::wire
