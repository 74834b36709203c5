#pragma once

#include <cctype>
#include <string>
#include <string_view>

#include "evidence/crypto.h"

// Random codes in Crockford's base 32, for a person to read off one screen and type on another.
namespace stonecutter::service {

inline std::string new_short_code(std::size_t length) {
  constexpr std::string_view kDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  std::string code = evidence::random_bytes(length);
  for (char& digit : code) digit = kDigits[static_cast<unsigned char>(digit) % kDigits.size()];
  return code;
}

// The same however it is typed, letters that look like digits included.
inline std::string tidy_short_code(std::string_view typed) {
  std::string code;
  for (const char typed_letter : typed) {
    char letter = static_cast<char>(std::toupper(static_cast<unsigned char>(typed_letter)));
    if (letter == 'O') letter = '0';
    if (letter == 'I' || letter == 'L') letter = '1';
    if (letter != '-' && letter != ' ') code += letter;
  }
  return code;
}

}  // namespace stonecutter::service
