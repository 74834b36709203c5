#pragma once

#include <string_view>

#include "rules/fault.h"

// What a line of an export may hold. Parsing takes many times a line's size, so these come first.
// Neither checks that the line is JSON.
namespace stonecutter::evidence {

// For an entry or a level.
[[nodiscard]] rules::Check check_lists(std::string_view line);

// For any other line, which protobuf reads, at a far greater cost. `kind` is its first member.
[[nodiscard]] rules::Check check_message_size(std::string_view line, std::string_view kind);

}  // namespace stonecutter::evidence
