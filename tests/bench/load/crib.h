#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "service/game_parts.h"
#include "service/ports/store.h"
#include "stonecutter/v1/level.pb.h"

namespace stonecutter::bench {

// A move, ready for either encoding.
struct ReadyMove {
  explicit ReadyMove(const v1::Move& move);

  v1::Move message;
  std::string binary;  // A SubmitMoveRequest with nothing else, to be joined to the rest.
  std::string json;
};

// A catalogue of some games, with the answers. Making thousands of levels would take longer than
// the benchmarks, so they are slight variations on a few generated ones, evenly over the bands.
class Crib {
 public:
  struct Answers {
    ReadyMove win;
    ReadyMove miss;  // A near one, which costs aim assist all its tries.
  };

  Crib(const std::vector<service::GameParts>& games, std::size_t levels_per_game);

  service::Task<> stock(service::Store& store) const;
  // In a new data folder, which any release can open.
  void stock_schema_1(const std::string& folder) const;
  // In the order in which they are stocked.
  [[nodiscard]] const std::vector<v1::Level>& levels() const { return levels_; }
  // Null for a level that is not one of these.
  [[nodiscard]] const Answers* answers_to(const std::string& level_id) const;

 private:
  std::vector<std::string> game_names_;
  std::vector<v1::Level> levels_;
  std::unordered_map<std::string, Answers> answers_;
};

}  // namespace stonecutter::bench
