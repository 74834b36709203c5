#pragma once

#include <string>
#include <string_view>

#include "learning/state.h"

// The blobs of the learner's tables. Each is a row of big-endian words of eight bytes.
namespace stonecutter::store {

// learned_games.curve
std::string pack(const learning::CurveSums& curve);
void unpack(std::string_view bytes, learning::CurveSums& curve);

// learned_games.skills and learned_scores.counts
std::string pack(const learning::Histogram& histogram);
void unpack(std::string_view bytes, learning::Histogram& histogram);

// skills.suspicion: the sums over all modes, and then each mode and its sums.
std::string pack_suspicion(const learning::PlayerState& player);
void unpack_suspicion(std::string_view bytes, learning::PlayerState& player);

// skills.suspect_runs
std::string pack(const std::vector<std::int64_t>& words);
std::vector<std::int64_t> unpack_words(std::string_view bytes);

}  // namespace stonecutter::store
