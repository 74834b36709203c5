#pragma once

#include <cstdlib>
#include <string_view>

namespace stonecutter::test {

// scripts/prove asks for the full forms, and the tests run the short ones.
inline int scaled(int short_form, int full_form) {
  const char* asked = std::getenv("STONECUTTER_PROOF");  // NOLINT(concurrency-mt-unsafe)
  return asked != nullptr && std::string_view(asked) == "full" ? full_form : short_form;
}

}  // namespace stonecutter::test
