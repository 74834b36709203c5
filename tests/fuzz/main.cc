// libFuzzer's entry points. It passes over arguments that begin with two hyphens, so those are
// ours:
// --target=NAME, and --seeds=FOLDER to write the target's seeds there first.
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <span>

#include <google/protobuf/stubs/logging.h>

#include "fuzz/targets.h"

namespace {

stonecutter::fuzz::Target chosen;

std::string value_of(std::string_view flag, std::span<char*> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) return std::string(argument.substr(flag.size()));
  }
  return {};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's own
extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
  google::protobuf::SetLogHandler(nullptr);
  const std::span arguments(*values, static_cast<std::size_t>(*count));
  const auto targets = stonecutter::fuzz::targets();
  const auto found = targets.find(value_of("--target=", arguments));
  if (found == targets.end()) {
    for (const auto& [name, target] : targets) std::cout << name << '\n';
    std::cout.flush();
    std::_Exit(arguments.size() == 1 ? 0 : 2);
  }
  chosen = found->second;
  if (const std::string folder = value_of("--seeds=", arguments); !folder.empty()) {
    int number = 0;
    for (const std::string& seed : chosen.seeds())
      std::ofstream(folder + "/seed-" + std::to_string(++number), std::ios::binary) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen.run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
