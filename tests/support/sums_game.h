#pragma once

#include <string>

#include "games/custom/export_reader.h"
#include "service/game_parts.h"

namespace stonecutter::test {

// A whole game, which only the tests have. A level is a number, such as "12". A try is numbers from
// 1 to 9 that must add up to it, such as "9 3", and more of them than are needed earn half.
class SumsGame final : public custom::TextGame {
 public:
  explicit SumsGame(std::string name = "sums");

  [[nodiscard]] std::string tidy_text(std::string& level) const override;
  [[nodiscard]] Result judge_text(const std::string& level,
                                  const std::string& attempt) const override;

  [[nodiscard]] service::GameParts parts() const { return {&codec_, &reader_, &tools}; }
  static std::string solution_of(const std::string& level);

  // It can generate, and nothing else.
  levels::LevelTools tools;

 private:
  custom::TextCodec codec_{*this};
  custom::TextReader reader_{codec_};
};

}  // namespace stonecutter::test
