#pragma once

#include <cstdint>
#include <string_view>

namespace stonecutter::wire {

// One field, or one item of a list, as it stands in a binary message.
struct Entry {
  std::uint64_t number = 0;
  std::uint64_t integer = 0;
  std::string_view bytes;
};

inline std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
}

// The bytes must be protobuf's own writing.
inline Entry take_entry(std::string_view& bytes) {
  enum : std::uint8_t { kVarint = 0, kEightBytes = 1, kSized = 2 };
  const std::uint64_t tag = take_varint(bytes);
  if (tag % 8 == kVarint) return {tag / 8, take_varint(bytes)};
  std::size_t size = tag % 8 == kEightBytes ? 8 : 4;
  if (tag % 8 == kSized) size = take_varint(bytes);
  const Entry entry{tag / 8, 0, bytes.substr(0, size)};
  bytes.remove_prefix(entry.bytes.size());
  return entry;
}

}  // namespace stonecutter::wire
