#pragma once

#include <chrono>

#include "rules/run/format.h"
#include "stonecutter/v1/playlist.pb.h"
#include "wire/game_codec.h"

// How the server and the verifier both read what an operator asks of a playlist.
namespace stonecutter::evidence {

inline constexpr int kMostLevelsInList = 1'000;

struct GivenFormat {
  const v1::PlaylistFormat& format;
  int runs = 0;
  int list_length = 0;  // 0 for a window.
  bool ranked = true;
};

// A fault's field is the Playlist's.
wire::Parsed<rules::Format> playlist_format(const GivenFormat& given);

// With every member.
v1::PlaylistFormat to_message(const rules::Format& format);

// Zero if it does not repeat.
std::chrono::days period_length(v1::Repeat repeat);

}  // namespace stonecutter::evidence
