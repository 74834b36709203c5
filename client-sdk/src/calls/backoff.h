#pragma once

#include <chrono>
#include <stop_token>

#include "stonecutter/channel.h"

namespace stonecutter::sdk {

// Whether the same call may do better later.
bool worth_retrying(const Error& error);

tl::unexpected<Error> canceled();

// False if it was stopped.
bool pause_for(std::chrono::milliseconds time, const Options& options, const std::stop_token& stop);

// The pauses between one call's attempts.
class Backoff {
 public:
  explicit Backoff(const Options& options) : ceiling_(options.first_pause) {}

  // What the server asked for, and a share of a time that doubles.
  std::chrono::milliseconds after(const Error& error);

 private:
  std::chrono::milliseconds ceiling_;
};

}  // namespace stonecutter::sdk
