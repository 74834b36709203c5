#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// OpenSSL's primitives on byte strings. Any thread may call them. They throw if OpenSSL fails.
namespace stonecutter::evidence {

std::string sha256(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view bytes);
std::string random_bytes(std::size_t count);

// Takes the same time wherever they differ.
bool same_secret(std::string_view a, std::string_view b);

}  // namespace stonecutter::evidence
