#pragma once

#include <string>

// Each throws an exception that names the file and the cause.
namespace stonecutter::cli {

// "-" is standard input. Up to 256 MiB.
std::string read_file(const std::string& path);
// What a message about its contents calls it.
inline std::string name_of_file(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

// As UTF-8 with LF line ends, however it was saved. Up to 4 MiB.
std::string read_text_file(const std::string& path);

// A file's one line, less any space around it.
std::string read_token_file(const std::string& path, std::size_t shortest = 16);

}  // namespace stonecutter::cli
