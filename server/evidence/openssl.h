#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

// For this room's own calls into OpenSSL.
namespace stonecutter::evidence {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

inline void require(int result) {
  if (result != 1) throw std::runtime_error("OpenSSL failed");
}

inline unsigned char* raw(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}
inline const unsigned char* raw(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace stonecutter::evidence
