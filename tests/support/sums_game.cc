#include "support/sums_game.h"

#include <sstream>
#include <utility>

namespace stonecutter::test {

SumsGame::SumsGame(std::string name) : TextGame(std::move(name), "Sums", 3) {
  tools.game = this;
  tools.draft = [this](int difficulty, levels::Random& random) {
    const std::string level = std::to_string(1 + random.below(40'000));
    return levels::Draft{puzzle_of(level), custom::try_of(solution_of(level)), difficulty};
  };
}

std::string SumsGame::tidy_text(std::string& level) const {
  int sum = 0;
  if (!(std::istringstream(level) >> sum) || sum < 1 || sum > 50'000)
    return "must be a number from 1 to 50000";
  level = std::to_string(sum);
  return {};
}

SumsGame::Result SumsGame::judge_text(const std::string& level, const std::string& attempt) const {
  if (attempt.find_first_not_of("123456789 ") != std::string::npos)
    return {.problem = "must be numbers from 1 to 9"};
  int left = std::stoi(level);
  const int fewest = (left + 8) / 9;
  int count = 0;
  for (const char digit : attempt) {
    if (digit == ' ') continue;
    left -= digit - '0';
    ++count;
  }
  return {.won = left == 0,
          .percent = count > fewest ? 50 : 100,
          .detail = std::to_string(left) + " left",
          .milliseconds = 700};
}

std::string SumsGame::solution_of(const std::string& level) {
  const int sum = std::stoi(level);
  const int nines = (sum - 1) / 9;
  return std::string(static_cast<std::size_t>(nines), '9') + " " +
         std::to_string(sum - (9 * nines));
}

}  // namespace stonecutter::test
