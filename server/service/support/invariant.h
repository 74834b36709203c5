#pragma once

#include <stdexcept>
#include <string>
#include <utility>

// Checks that are always on, of what only a fault of this server or damaged data could make false.
// The call fails as INTERNAL, and the log says what should have held.
namespace stonecutter::service {

inline void invariant(bool holds, const char* statement) {
  if (!holds) throw std::logic_error(std::string("broken invariant: ") + statement);
}

// The value of an optional or an expected that is sure to have one.
template <typename Maybe>
Maybe::value_type value_of(Maybe maybe, const char* statement) {
  invariant(maybe.has_value(), statement);
  return *std::move(maybe);
}

}  // namespace stonecutter::service
