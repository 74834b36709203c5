#include "wire/text_file.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <iconv.h>

namespace stonecutter::wire {
namespace {

using namespace std::string_view_literals;

// Without a mark, the zero bytes of the first character, which is ASCII, give the encoding away.
const char* wide_encoding_of(std::string_view bytes) {
  if (bytes.size() < 4) return nullptr;
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return "UTF-16BE";
  if (!bytes.starts_with("\xFF\xFE") && bytes[1] != 0) return nullptr;
  return bytes.substr(2, 2) == "\0\0"sv ? "UTF-32LE" : "UTF-16LE";
}

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text;
  text.reserve(bytes.size() / 2);
  char* in = bytes.data();
  std::size_t in_left = bytes.size();
  std::array<char, 1 << 14> block{};
  do {
    char* out = block.data();
    std::size_t out_left = block.size();
    errno = 0;
    iconv(converter, &in, &in_left, &out, &out_left);
    text.append(block.data(), out);
  } while (in_left > 0 && errno == E2BIG);
  iconv_close(converter);
  if (in_left > 0) return std::nullopt;
  return text;
}

// In place, since a file may be large.
void end_lines_with_lf(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  char before = 0;
  for (const char byte : std::string_view(text).substr(kept)) {
    if (byte != '\n' || before != '\r') text[kept++] = byte == '\r' ? '\n' : byte;
    before = byte;
  }
  text.resize(kept);
}

}  // namespace

tl::expected<std::string, std::string> decode_text(std::string bytes) {
  if (const char* encoding = wide_encoding_of(bytes)) {
    auto converted = to_utf8(std::move(bytes), encoding);
    if (!converted)
      return tl::unexpected("it begins like " + std::string(encoding) +
                            " text but is not; save it as UTF-8");
    bytes = std::move(*converted);
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  end_lines_with_lf(bytes);
  return bytes;
}

std::size_t character_boundary(std::string_view text, std::size_t most) {
  if (most >= text.size()) return text.size();
  while (most > 0 && (text[most] & 0xc0) == 0x80) --most;
  return most;
}

std::string excerpt(std::string_view text, std::size_t longest) {
  std::string shown(text.substr(0, longest));
  for (char& byte : shown) {
    if (byte < ' ' || byte > '~') byte = '?';
  }
  return text.size() > longest ? shown + "..." : shown;
}

}  // namespace stonecutter::wire
