#pragma once

#include <chrono>
#include <string>

#include <tl/expected.hpp>

#include "stonecutter/v1/error.pb.h"

namespace stonecutter {

struct Error {
  v1::Code code = v1::CODE_UNKNOWN;
  std::string message;
  // These come from the server, and are empty if it was not reached. docs/api.md lists the reasons.
  std::string reason;
  std::string field;
  std::chrono::milliseconds retry_delay{};
};

// A value, or the Error in its place. The SDK throws nothing.
template <typename T>
using Result = tl::expected<T, Error>;

}  // namespace stonecutter
