#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "service/ports/board_store.h"

namespace stonecutter::service {

// One player's place on a board.
struct Standing {
  // Sorts best first: by points, then by when they were reached, then by the order of commits.
  using Key = std::array<std::int64_t, 2>;

  explicit Standing(const Score& score);

  [[nodiscard]] int points() const;
  [[nodiscard]] Time reached() const;

  Key key;
  Id player;
  Id run;
};

// Each player's best score on one board. Every operation takes logarithmic time, and a slice its
// length on top. It is not thread-safe.
class Ranking {
 public:
  Ranking();
  // From all the scores of a board, in any order.
  explicit Ranking(std::vector<Standing> standings);
  Ranking(Ranking&& other) noexcept;
  Ranking& operator=(Ranking&& other) noexcept;
  ~Ranking();

  // Keeps it if it is its player's best.
  void offer(const Standing& standing);
  void remove(Id player);

  [[nodiscard]] std::size_t size() const;

  [[nodiscard]] std::optional<Standing> of(Id player) const;
  // Places count from 0.
  [[nodiscard]] std::optional<std::size_t> place_of(Id player) const;
  // Of the first standing that is not better than the key.
  [[nodiscard]] std::size_t place_at(const Standing::Key& key) const;
  // The first of `count` places with this one as near their middle as the ends allow.
  [[nodiscard]] std::size_t first_around(std::size_t place, std::size_t count) const;
  [[nodiscard]] std::vector<Standing> slice(std::size_t first, std::size_t count) const;

 private:
  struct Index;

  std::unique_ptr<Index> index_;
};

}  // namespace stonecutter::service
