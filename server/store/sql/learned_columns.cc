#include "store/sql/learned_columns.h"

#include <bit>

#include "evidence/encoding.h"

namespace stonecutter::store {

using learning::CurveSums;

std::string pack(const std::vector<std::int64_t>& words) {
  std::string bytes;
  for (const std::int64_t word : words) bytes += evidence::to_bytes({word});
  return bytes;
}

std::vector<std::int64_t> unpack_words(std::string_view bytes) {
  std::vector<std::int64_t> words(bytes.size() / sizeof(std::int64_t));
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = evidence::word_at(bytes, i);
  return words;
}

std::string pack(const CurveSums& curve) {
  std::vector<std::int64_t> words;
  for (const auto& [weight, x, y, xx, xy, yy] : curve.bands) {
    for (const double sum : {weight, x, y, xx, xy, yy})
      words.push_back(std::bit_cast<std::int64_t>(sum));
  }
  return pack(words);
}

void unpack(std::string_view bytes, CurveSums& curve) {
  const std::vector<std::int64_t> words = unpack_words(bytes);
  std::size_t next = 0;
  for (auto& [weight, x, y, xx, xy, yy] : curve.bands) {
    for (double* sum : {&weight, &x, &y, &xx, &xy, &yy})
      *sum = std::bit_cast<double>(words.at(next++));
  }
}

std::string pack(const learning::Histogram& histogram) {
  return pack(std::vector(histogram.counts.begin(), histogram.counts.end()));
}

void unpack(std::string_view bytes, learning::Histogram& histogram) {
  const std::vector<std::int64_t> words = unpack_words(bytes);
  for (std::size_t next = 0; std::int64_t& count : histogram.counts) count = words.at(next++);
}

std::string pack_suspicion(const learning::PlayerState& player) {
  std::vector<std::int64_t> words(player.suspicion.begin(), player.suspicion.end());
  for (const auto& [mode, sums] : player.suspicion_by_mode) {
    words.push_back(mode);
    words.insert(words.end(), sums.begin(), sums.end());
  }
  return pack(words);
}

void unpack_suspicion(std::string_view bytes, learning::PlayerState& player) {
  const std::vector<std::int64_t> words = unpack_words(bytes);
  std::size_t next = 0;
  const auto take = [&] { return static_cast<int>(words.at(next++)); };
  std::ranges::generate(player.suspicion, take);
  while (next < words.size()) {
    player.suspicion_by_mode.push_back({take()});
    std::ranges::generate(player.suspicion_by_mode.back().sums, take);
  }
}

}  // namespace stonecutter::store
