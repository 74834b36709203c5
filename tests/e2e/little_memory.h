#pragma once

#include "support/process.h"

namespace stonecutter::test {

// Runs a built program in 1 GiB of address space, unless a sanitizer needs more for itself.
inline Exit run_in_little_memory(const std::string& program, Words arguments) {
  arguments.insert(arguments.begin(), built(program));
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
  arguments.insert(arguments.begin(), {"sh", "-c", R"(ulimit -v 1048576 && exec "$@")", "sh"});
#endif
  return Process(arguments).wait();
}

}  // namespace stonecutter::test
