#pragma once

#include <chrono>
#include <iostream>
#include <string>
#include <thread>

#include "cli/support/remote.h"

// For commands that wait for hours.
namespace stonecutter::cli {

inline void pause_between_polls() { std::this_thread::sleep_for(std::chrono::seconds(1)); }

// Waits out a restart or an outage of the server.
template <typename Response>
Result<Response> call_through_outage(AdminConnection& server, const std::string& method,
                                     const google::protobuf::MessageLite& request) {
  for (bool first = true;; first = false) {
    Result<Response> result = server.call<Response>(method, request);
    if (result || (result.error().code != v1::CODE_UNAVAILABLE &&
                   result.error().code != v1::CODE_DEADLINE_EXCEEDED))
      return result;
    if (first) std::cerr << "stonecutter: " << result.error().message << "; trying on\n";
    pause_between_polls();
  }
}

}  // namespace stonecutter::cli
