#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace stonecutter::evidence {

std::string to_hex(std::string_view bytes);

// Each word as eight bytes, most significant first.
std::string to_bytes(std::initializer_list<std::int64_t> words);
// The word that begins at `index` words into the bytes, which must be long enough.
std::int64_t word_at(std::string_view bytes, std::size_t index);

// Both without padding.
std::string to_base64(std::string_view bytes);
std::string to_base64url(std::string_view bytes);

// Takes the text with or without padding, but only the one spelling that `to_base64url` gives.
std::optional<std::string> from_base64url(std::string_view text);

}  // namespace stonecutter::evidence
