#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "rules/fault.h"
#include "stonecutter/rules.h"

// What every function of the C API does with its arguments.
namespace stonecutter::c {

struct Argument {
  std::string_view name;
  const void* pointer;
};

rules::Check check_given(std::initializer_list<Argument> arguments);

using rules::within;

// Describes the fault in `error`, if there is one to write to, and returns `status`.
std::int32_t fail(const rules::Fault& fault, stonecutter_error* error,
                  std::int32_t status = STONECUTTER_INVALID);

// Whatever the rules have checked or worked out fits.
constexpr std::int32_t narrow(rules::Int value) { return static_cast<std::int32_t>(value); }

}  // namespace stonecutter::c
