#pragma once

#include <cstddef>
#include <string>

#include "rules/fault.h"

// An item of two bytes becomes a message of forty or more, so the lists of a large input are
// counted before any is kept.
namespace stonecutter::wire {

// Too small to do harm, and every player's request is within it.
inline constexpr std::size_t kLargestUncounted = std::size_t{64} << 10;
// A list of the message itself, such as an import's levels.
inline constexpr std::size_t kLongestOuterList = 20'000;
// Any list further in. No game takes more: it is a polygon that repeats its first vertex.
inline constexpr std::size_t kLongestInnerList = 65;
// Inner lists may have so many items too many between them. A slip is then left to the game, which
// can say what it takes, and passes over a solution that is too long.
inline constexpr std::size_t kSpareItems = kLargestUncounted / 2;

// For one input.
class ListLimits {
 public:
  // Told of each item, with the length that it gives its list. `path()` names the list.
  [[nodiscard]] rules::Check count(std::size_t length, bool outer, const auto& path) {
    if (outer && length > kLongestOuterList) return too_long(path(), kLongestOuterList, "");
    if (outer || length <= kLongestInnerList) return std::nullopt;
    if (excess_++ == 0) first_too_long_ = path();
    if (excess_ <= kSpareItems) return std::nullopt;
    return too_long(first_too_long_, kLongestInnerList, " for any list of a level or a move");
  }

 private:
  static rules::Fault too_long(const std::string& path, std::size_t limit, const char* scope) {
    return {path, "is longer than the limit of " + std::to_string(limit) + " items" + scope};
  }

  std::size_t excess_ = 0;
  std::string first_too_long_;
};

}  // namespace stonecutter::wire
