#include "rules/fault.h"

namespace stonecutter::rules {

Fault Fault::within(std::string_view parent) const {
  const char* dot = parent.empty() || field.empty() ? "" : ".";
  return {std::string(parent) + dot + field, problem};
}

std::string Fault::describe() const { return field.empty() ? problem : field + ": " + problem; }

Check check_range(std::string_view field, Int value, Int lowest, Int highest) {
  if (lowest <= value && value <= highest) return std::nullopt;
  return Fault{std::string(field), "must be from " + std::to_string(lowest) + " to " +
                                       std::to_string(highest) + ", not " + std::to_string(value)};
}

std::string element(std::string_view list, std::size_t index) {
  return std::string(list) + "[" + std::to_string(index) + "]";
}

}  // namespace stonecutter::rules
