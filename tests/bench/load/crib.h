#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "service/ports/store.h"
#include "stonecutter/v1/level.pb.h"

namespace stonecutter::bench {

// A move, ready for either encoding.
struct ReadyMove {
  explicit ReadyMove(v1::Move move);

  v1::Move message;
  std::string json;
};

// A catalogue of both games, with the answers. Making thousands of levels would take longer than
// the benchmarks, so they are slight variations on a few generated ones, evenly over the bands.
class Crib {
 public:
  struct Answers {
    ReadyMove win;
    ReadyMove miss;  // A near one, which costs aim assist all its tries.
  };

  explicit Crib(std::size_t levels_per_game);

  service::Task<> stock(service::Store& store) const;
  // Null for a level that is not one of these.
  [[nodiscard]] const Answers* answers_to(std::string_view level_id) const;

 private:
  std::vector<v1::Level> levels_;
  std::map<std::string, Answers, std::less<>> answers_;
};

}  // namespace stonecutter::bench
