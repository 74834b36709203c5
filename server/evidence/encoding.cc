#include "evidence/encoding.h"

#include <algorithm>

#include <openssl/evp.h>

#include "rules/math/big_endian.h"

namespace stonecutter::evidence {
namespace {

// Runs one of OpenSSL's block coders, which write at most `room` bytes and a terminator.
std::string recode(decltype(EVP_EncodeBlock)& coder, std::string_view input, std::size_t room) {
  std::string output(room + 1, '\0');
  const int size =
      coder(reinterpret_cast<unsigned char*>(output.data()),
            reinterpret_cast<const unsigned char*>(input.data()), static_cast<int>(input.size()));
  output.resize(static_cast<std::size_t>(std::max(size, 0)));
  return output;
}

std::string translated(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (std::size_t at = 0; (at = text.find(from[i], at)) != std::string::npos;) text[at] = to[i];
  }
  return text;
}

std::string_view unpadded(std::string_view text) {
  return text.substr(0, text.find_last_not_of('=') + 1);
}

}  // namespace

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text(2 * bytes.size(), '0');
  for (auto digit = text.begin(); const char byte : bytes) {
    *digit++ = kDigits[static_cast<unsigned char>(byte) / 16];
    *digit++ = kDigits[static_cast<unsigned char>(byte) % 16];
  }
  return text;
}

std::string to_bytes(std::initializer_list<std::int64_t> words) {
  std::string bytes;
  bytes.reserve(8 * words.size());
  rules::append_big_endian<8>(bytes, words);
  return bytes;
}

std::int64_t word_at(std::string_view bytes, std::size_t index) {
  return rules::big_endian_at<8>(bytes, index);
}

std::string to_base64(std::string_view bytes) {
  return std::string(unpadded(recode(EVP_EncodeBlock, bytes, (bytes.size() + 2) / 3 * 4)));
}

std::string to_base64url(std::string_view bytes) {
  return translated(to_base64(bytes), "+/", "-_");
}

std::optional<std::string> from_base64url(std::string_view text) {
  text = unpadded(text);
  std::string standard = translated(std::string(text), "-_", "+/");
  standard.resize((text.size() + 3) / 4 * 4, '=');
  std::string bytes = recode(EVP_DecodeBlock, standard, standard.size());
  bytes.resize(text.size() * 3 / 4);
  if (to_base64url(bytes) != text) return std::nullopt;
  return bytes;
}

}  // namespace stonecutter::evidence
