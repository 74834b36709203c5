#include "cli/support/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <unistd.h>

#include "stonecutter/token.h"
#include "wire/text_file.h"

namespace stonecutter::cli {
namespace {

constexpr std::size_t kLargestFile = std::size_t{256} << 20;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail_to_read(const std::string& path) {
  throw std::system_error(errno, std::generic_category(), "cannot read " + path);
}

}  // namespace

std::string read_file(const std::string& path) {
  const File file(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"),
                  std::fclose);
  if (!file) fail_to_read(path);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail_to_read(path);
    if (bytes.size() > kLargestFile)
      throw std::runtime_error(path + " is larger than the limit of 256 MiB");
  }
  return bytes;
}

std::string read_text_file(const std::string& path) {
  auto text = wire::decode_text(read_file(path));
  if (!text) throw std::runtime_error(path + ": " + text.error());
  return std::move(*text);
}

std::string read_token_file(const std::string& path) {
  constexpr std::size_t kShortestToken = 16;
  constexpr const char* kSpace = " \t\n";
  std::string token = read_text_file(path);
  token.erase(token.find_last_not_of(kSpace) + 1).erase(0, token.find_first_not_of(kSpace));
  if (token.size() < kShortestToken || !is_sendable_token(token)) {
    throw std::runtime_error(
        path + " must hold one token of 16 to 4096 printable ASCII characters, with no spaces");
  }
  return token;
}

}  // namespace stonecutter::cli
