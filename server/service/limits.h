#pragma once

#include <cstddef>

// The limits that transports and clients need to know too.
namespace stonecutter::service {

inline constexpr std::size_t kRequestLimit = std::size_t{64} << 10;
inline constexpr std::size_t kImportLimit = std::size_t{16} << 20;
inline constexpr int kMostLevelsImported = 20'000;
inline constexpr int kLargestPageSize = 200;

}  // namespace stonecutter::service
