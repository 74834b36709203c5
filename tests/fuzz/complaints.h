#pragma once

#include <string>

#include <google/protobuf/stubs/common.h>

#include "fuzz/targets.h"

namespace stonecutter::fuzz {

inline bool is_utf8(const std::string& text) {
  return google::protobuf::internal::IsStructurallyValidUTF8(text);
}

// It must be fit for a terminal, a log and a reply.
inline void check_complaint(const std::string& text) {
  must_hold(!text.empty() && text.size() < 2'000);
  must_hold(is_utf8(text));
  must_hold(text.find_first_of("\n\x1b") == std::string::npos);
}

}  // namespace stonecutter::fuzz
