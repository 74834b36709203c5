#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/encoding.h"
#include "service/ports/playlist_writes.h"

// Values that have a form of their own in the database.
namespace stonecutter::store {

// changes.kind
enum class Changed : std::uint8_t {
  kNothing,
  kLevel,
  kKey,
  kPlayer,
  kScore,
  kRaceEvent,
  kGame,
  kRescore,
  kAdminTokens,
  kPlaylist
};

// move_marks.kind
enum class MoveMark : std::uint8_t { kGiven = 1, kRemoved = 2 };

inline std::optional<service::Id> null_if_none(service::Id id) {
  return id == service::kNoId ? std::nullopt : std::optional(id);
}

// progress.mode, of the copy that is set aside
inline int aside(service::ModeId mode) { return -mode.number(); }

// recent_levels.numbers, progress.latest_levels, races.levels and playlists.levels
inline std::string pack_numbers(std::span<const service::LevelNumber> numbers) {
  std::string bytes(4 * numbers.size(), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<char>(numbers[i / 4] >> (24 - (8 * (i % 4))));
  return bytes;
}

inline std::vector<service::LevelNumber> unpack_numbers(std::string_view bytes) {
  std::vector<service::LevelNumber> numbers(bytes.size() / 4);
  for (std::size_t i = 0; i < 4 * numbers.size(); ++i) {
    numbers[i / 4] = (numbers[i / 4] << 8) | static_cast<unsigned char>(bytes[i]);
  }
  return numbers;
}

// playlists.pinned_starts
inline std::string pack_starts(const std::vector<service::PinnedStart>& starts) {
  std::string bytes;
  for (const auto& [from, offset] : starts)
    bytes += evidence::to_bytes({from.time_since_epoch().count(), offset.count()});
  return bytes;
}

inline std::vector<service::PinnedStart> unpack_starts(std::string_view bytes) {
  std::vector<service::PinnedStart> starts;
  for (std::size_t word = 0; word + 1 < bytes.size() / sizeof(std::int64_t); word += 2) {
    starts.push_back({service::Day(std::chrono::days(evidence::word_at(bytes, word))),
                      service::Time::duration(evidence::word_at(bytes, word + 1))});
  }
  return starts;
}

}  // namespace stonecutter::store
