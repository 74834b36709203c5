#pragma once

#include <cctype>
#include <chrono>
#include <string>
#include <string_view>

#include "evidence/crypto.h"

// Fifty random bits in Crockford's base 32, for a person to read off one screen and type on
// another.
namespace stonecutter::service {

inline constexpr std::chrono::minutes kLinkCodeLifetime{10};

inline std::string new_link_code() {
  constexpr std::string_view kDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  std::string code = evidence::random_bytes(10);
  for (char& digit : code) digit = kDigits[static_cast<unsigned char>(digit) % kDigits.size()];
  return code.insert(5, "-");
}

// The same however it is typed, letters that look like digits included.
inline std::string link_code_hash(std::string_view typed) {
  std::string code;
  for (const char typed_letter : typed) {
    char letter = static_cast<char>(std::toupper(static_cast<unsigned char>(typed_letter)));
    if (letter == 'O') letter = '0';
    if (letter == 'I' || letter == 'L') letter = '1';
    if (letter != '-' && letter != ' ') code += letter;
  }
  return evidence::sha256("stonecutter.link:" + code);
}

}  // namespace stonecutter::service
