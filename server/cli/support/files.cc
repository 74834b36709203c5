#include "cli/support/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "wire/text_file.h"

namespace stonecutter::cli {
namespace {

constexpr std::size_t kLargestFile = std::size_t{256} << 20;
constexpr std::size_t kShortestToken = 16;
constexpr std::size_t kLongestToken = 4'096;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail(const std::string& action, const std::string& path) {
  throw std::system_error(errno, std::generic_category(), "cannot " + action + " " + path);
}

}  // namespace

std::string read_file(const std::string& path) {
  const File file(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"),
                  std::fclose);
  if (!file) fail("read", path);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail("read", path);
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
  constexpr const char* kSpace = " \t\n";
  std::string token = read_text_file(path);
  token.erase(token.find_last_not_of(kSpace) + 1).erase(0, token.find_first_not_of(kSpace));
  if (token.size() < kShortestToken || token.size() > kLongestToken ||
      std::ranges::any_of(token, [](char byte) { return byte <= ' ' || byte > '~'; })) {
    throw std::runtime_error(
        path + " must hold one token of 16 to 4096 printable ASCII characters, with no spaces");
  }
  return token;
}

void write_secret_file(const std::string& path, const std::string& contents) {
  const std::string draft = path + ".new";
  unlink(draft.c_str());
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  const File file(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"), std::fclose);
  if (!file || std::fputs(contents.c_str(), file.get()) < 0 || std::fflush(file.get()) != 0 ||
      fsync(descriptor) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) {
    fail("write", path);
  }
}

}  // namespace stonecutter::cli
