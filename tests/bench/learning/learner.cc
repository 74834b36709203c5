// The server's learner on a file of tries, each predicted before it is learned from. The file has
// no times and no ratings, so each try is of another day and every level is rated 500.
#include <iostream>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bench/calibration/statistics.h"
#include "bench/learning/memory.h"
#include "cli/support/files.h"
#include "wire/text_file.h"

namespace stonecutter::bench {
namespace {

using Json = nlohmann::ordered_json;

class Replay {
 public:
  void add(const Json& line) {
    const bool won = line.at("won");
    Memory::Player& player = players_[line.at("player").dump()];
    const auto [found, is_new] = numbers_.emplace(line.at("level").dump(), names_.size());
    if (is_new) {
      names_.push_back(line.at("level"));
      memory_.levels.push_back({rules::kMaxDifficulty / 2});
    }
    const std::size_t level = found->second;
    chances_.push_back(learning::win_chance(player.state.skill.now(), memory_.estimate(level)));
    wins_.push_back(won);
    memory_.learn(
        player, level,
        {.event = won ? rules::Event::kWin : rules::Event::kMiss, .day = std::ssize(wins_)});
  }

  // A figure that the file cannot give, such as the AUC of wins alone, is null.
  [[nodiscard]] Json report() const {
    const Values places = ranks(chances_);
    double loss = 0;
    double wins = 0;
    double places_of_wins = 0;
    for (std::size_t i = 0; i < wins_.size(); ++i) {
      loss -= std::log(wins_[i] ? chances_[i] : 1 - chances_[i]);
      wins += wins_[i] ? 1 : 0;
      places_of_wins += wins_[i] ? places[i] : 0;
    }
    const auto tries = static_cast<double>(wins_.size());
    Json levels = Json::array();
    for (std::size_t level = 0; level < names_.size(); ++level) {
      levels.push_back({{"level", names_[level]},
                        {"difficulty", learning::difficulty_of(memory_.estimate(level).mean)},
                        {"tries", memory_.levels[level].state.counts.tries}});
    }
    return {{"tries", wins_.size()},
            {"auc", (places_of_wins - (wins * (wins + 1) / 2)) / (wins * (tries - wins))},
            {"logLoss", loss / tries},
            {"levels", levels}};
  }

 private:
  Memory memory_;
  std::map<std::string, Memory::Player> players_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<Json> names_;
  Values chances_;
  std::vector<bool> wins_;
};

Json replay(const std::string& path) {
  const auto text = wire::decode_text(cli::read_file(path));
  if (!text) throw std::runtime_error(path + ": " + text.error());
  std::istringstream lines(*text);
  Replay replay;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.find_first_not_of(" \t") == std::string::npos) continue;
    try {
      replay.add(Json::parse(line));
    } catch (const Json::exception& error) {
      throw std::runtime_error(fmt::format("{}: line {} must hold player, level and won: {}", path,
                                           number, error.what()));
    }
  }
  return replay.report();
}

}  // namespace
}  // namespace stonecutter::bench

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: bench_learner FILE");
    std::cout << stonecutter::bench::replay(argv[1]) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
