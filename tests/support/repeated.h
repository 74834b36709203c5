#pragma once

#include <string>

namespace stonecutter::test {

inline std::string repeated(std::string text, std::size_t times) {
  const std::size_t size = text.size() * times;
  text.reserve(size);
  while (text.size() < size) text.append(text, 0, size - text.size());
  text.resize(size);
  return text;
}

}  // namespace stonecutter::test
