#include "cli/support/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <sys/stat.h>
#include <unistd.h>

#include "stonecutter/token.h"
#include "wire/text_file.h"

namespace stonecutter::cli {
namespace {

constexpr std::size_t kLargestFileMib = 256;
// Settings and keys take a few KiB, and are parsed into many times their size.
constexpr std::size_t kLargestTextFileMib = 4;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail_to_read(const std::string& path) {
  throw std::system_error(errno, std::generic_category(), "cannot read " + path);
}

std::string read_up_to(const std::string& path, std::size_t most_mib) {
  const File file(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"),
                  std::fclose);
  if (!file) fail_to_read(path);
  const auto check_size = [&](std::size_t size) {
    if (size > most_mib << 20) {
      throw std::runtime_error(path + " is larger than the limit of " + std::to_string(most_mib) +
                               " MiB");
    }
    return size;
  };
  std::string bytes;
  // Growing would copy it again and again. Room that a pipe leaves unused is never touched.
  struct stat status{};
  const bool has_size = fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode);
  bytes.reserve(has_size ? check_size(static_cast<std::size_t>(status.st_size)) : most_mib << 20);
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) fail_to_read(path);
    check_size(bytes.size() + size);
    bytes.append(block.data(), size);
  }
  return bytes;
}

}  // namespace

std::string read_file(const std::string& path) { return read_up_to(path, kLargestFileMib); }

std::string read_text_file(const std::string& path) {
  auto text = wire::decode_text(read_up_to(path, kLargestTextFileMib));
  if (!text) throw std::runtime_error(path + ": " + text.error());
  return std::move(*text);
}

std::string read_token_file(const std::string& path, std::size_t shortest) {
  constexpr const char* kSpace = " \t\n";
  std::string token = read_text_file(path);
  token.erase(token.find_last_not_of(kSpace) + 1).erase(0, token.find_first_not_of(kSpace));
  if (token.size() < shortest || !is_sendable_token(token)) {
    throw std::runtime_error(path + " must hold one token of " + std::to_string(shortest) +
                             " to 4096 printable ASCII characters, with no spaces");
  }
  return token;
}

}  // namespace stonecutter::cli
