#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stonecutter::evidence {

std::string to_hex(std::string_view bytes);

// Both without padding.
std::string to_base64(std::string_view bytes);
std::string to_base64url(std::string_view bytes);

// Takes the text with or without padding, but only the one spelling that `to_base64url` gives.
std::optional<std::string> from_base64url(std::string_view text);

}  // namespace stonecutter::evidence
