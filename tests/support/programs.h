#pragma once

#include <filesystem>
#include <string>

#include "support/temp_folder.h"

namespace stonecutter::test {

// Returns the file's path.
inline std::string write_program(const TempFolder& folder, const std::string& name,
                                 const std::string& text) {
  const std::string file = folder.write(name, text);
  std::filesystem::permissions(file, std::filesystem::perms::owner_all);
  return file;
}

// The game of tests/programs/sums.cjs. `options` is the members of a JavaScript object.
inline std::string sums_program(const TempFolder& folder, const std::string& options = {},
                                const std::string& name = "sums") {
  return write_program(folder, name,
                       "#!/usr/bin/env node\nrequire(String.raw`" +
                           std::filesystem::absolute("tests/programs/sums.cjs").string() + "`)({" +
                           options + "});\n");
}

// For a child process that must find the same Node and Python as this one.
inline std::string path_variable() {
  const char* path = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): no test sets one
  return std::string("PATH=") + (path != nullptr ? path : "/usr/bin");
}

}  // namespace stonecutter::test
