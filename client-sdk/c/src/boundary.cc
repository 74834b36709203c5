#include "boundary.h"

#include <cstddef>
#include <span>
#include <string>

#include "games/birds/rules/game.h"
#include "games/shapes/rules/game.h"

namespace stonecutter::c {
namespace {

void copy_text(std::string_view text, std::span<char> out) {
  out[text.copy(out.data(), out.size() - 1)] = '\0';
}

}  // namespace

rules::Check check_given(std::initializer_list<Argument> arguments) {
  for (const auto& [name, pointer] : arguments) {
    if (pointer == nullptr) return rules::Fault{std::string(name), "must not be null"};
  }
  return std::nullopt;
}

std::int32_t fail(const rules::Fault& fault, stonecutter_error* error, std::int32_t status) {
  if (error != nullptr) {
    copy_text(fault.field, error->field);
    copy_text(fault.problem, error->problem);
  }
  return status;
}

extern "C" std::int32_t stonecutter_rules_version() {
  return std::max(birds::game().version(), shapes::game().version());
}

}  // namespace stonecutter::c
