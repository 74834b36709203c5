#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "rules/math/integer.h"

// Integers as words of Width bytes: two's complement, most significant byte first.
namespace stonecutter::rules {

template <std::size_t Width>
void append_big_endian(std::string& bytes, std::initializer_list<Int> values) {
  for (const Int value : values) {
    std::array<char, Width> word{};
    for (std::size_t i = 0; i < Width; ++i)
      word[i] = static_cast<char>(value >> (8 * (Width - 1 - i)));
    bytes.append(word.data(), Width);
  }
}

// Its length as a word of four bytes, and then the text itself.
inline void append_text(std::string& bytes, std::string_view text) {
  append_big_endian<4>(bytes, {static_cast<Int>(text.size())});
  bytes += text;
}

// The word that begins `index` words into the bytes. One narrower than Int is read as unsigned.
template <std::size_t Width>
Int big_endian_at(std::string_view bytes, std::size_t index) {
  Int value = 0;
  for (const char byte : bytes.substr(Width * index, Width))
    value = (value << 8) | static_cast<unsigned char>(byte);
  return value;
}

}  // namespace stonecutter::rules
