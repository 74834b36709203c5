#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace stonecutter::service {

// Takes at most so many items off the front of `rest`.
template <typename T>
std::span<T> take_slice(std::span<T>& rest, std::size_t most) {
  const std::span<T> slice = rest.first(std::min(most, rest.size()));
  rest = rest.subspan(slice.size());
  return slice;
}

}  // namespace stonecutter::service
