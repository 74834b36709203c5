#include "wire/text_file.h"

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
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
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
  std::string text;
  text.reserve(bytes.size());
  char before = 0;
  for (const char byte : std::string_view(bytes).substr(
           bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0)) {
    if (byte != '\n' || before != '\r') text.push_back(byte == '\r' ? '\n' : byte);
    before = byte;
  }
  return text;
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
