#pragma once

#include "games/custom/export_reader.h"
#include "rules/game_failure.h"

namespace stonecutter::custom {

// Stands in for a game whose rules are not here. What was stored of it can be read, hashed and
// exported, since none of that takes the rules.
class AbsentGame final : public TextGame {
 public:
  explicit AbsentGame(const std::string& name) : TextGame(name, name, 0) {}

  [[nodiscard]] std::string tidy_text(std::string&) const override { throw absence(); }
  [[nodiscard]] Result judge_text(const std::string&, const std::string&) const override {
    throw absence();
  }

  [[nodiscard]] const evidence::ExportReader& export_reader() const { return reader_; }

 private:
  [[nodiscard]] rules::GameFailure absence() const {
    return {"the game " + name() + " is not here", "its program was not given", 5'000};
  }

  TextCodec codec_{*this};
  TextReader reader_{codec_};
};

}  // namespace stonecutter::custom
