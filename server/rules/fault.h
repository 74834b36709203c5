#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "rules/math/integer.h"

namespace stonecutter::rules {

// Why a level or a move is not valid.
struct Fault {
  std::string
      field;  // A path in the JSON form, such as "move.custom.text". Empty for the whole value.
  std::string problem;  // Reads on from the path: "must be from 0 to 7200, not 9000".

  // The same fault, seen from the value that holds this one as `parent`.
  [[nodiscard]] Fault within(std::string_view parent) const;
  [[nodiscard]] std::string describe() const;
};

// Empty when all is well.
using Check = std::optional<Fault>;

// The same for a check.
inline Check within(std::string_view parent, const Check& fault) {
  return fault ? Check(fault->within(parent)) : std::nullopt;
}

Check check_range(std::string_view field, Int value, Int lowest, Int highest);

// "list[index]"
std::string element(std::string_view list, std::size_t index);

}  // namespace stonecutter::rules
