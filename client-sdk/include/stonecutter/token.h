#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace stonecutter {

// A call with any other token is refused unsent: it would break the header, and gRPC aborts on
// that.
inline bool is_sendable_token(std::string_view token) {
  constexpr std::size_t kLongestToken = 4'096;
  return token.size() <= kLongestToken &&
         std::ranges::all_of(token, [](char byte) { return byte > ' ' && byte <= '~'; });
}

}  // namespace stonecutter
