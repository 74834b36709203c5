#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include <tl/expected.hpp>

#include "games/custom/export_reader.h"
#include "games/program/settings.h"
#include "levels/draw/drawing.h"
#include "levels/level_tools.h"
#include "rules/game_failure.h"
#include "rules/program_health.h"

namespace stonecutter::program {

class Program;

// A studio's game: every part that a built-in one has, answered by its program. Whatever needs the
// program waits for it, and throws rules::GameFailure.
class ProgramGame final : public custom::TextGame {
 public:
  using OnVerdict = std::function<void(tl::expected<rules::Verdict, rules::GameFailure>)>;
  using OnDrawing = std::function<void(tl::expected<levels::Drawing, rules::GameFailure>)>;

  // Throws one line for the operator if it cannot start.
  static std::unique_ptr<ProgramGame> start(const std::filesystem::path& file, Settings settings);
  explicit ProgramGame(std::unique_ptr<Program> program);
  ~ProgramGame() override;

  [[nodiscard]] std::string tidy_text(std::string& level) const override;
  [[nodiscard]] Result judge_text(const std::string& level,
                                  const std::string& attempt) const override;

  // As Program's.
  void judge_later(const rules::Puzzle& puzzle, const rules::Try& attempt, bool apart,
                   OnVerdict done) const;
  void draw_later(const rules::Puzzle& puzzle, const rules::Try* attempt, OnDrawing done) const;
  [[nodiscard]] rules::ProgramHealth health() const;
  void start_judges() const;
  void stop_tools() const;

  [[nodiscard]] const wire::GameCodec& codec() const { return codec_; }
  [[nodiscard]] const evidence::ExportReader& export_reader() const { return reader_; }
  [[nodiscard]] const levels::LevelTools& tools() const { return tools_; }

 private:
  [[nodiscard]] std::optional<levels::Draft> draft(int difficulty, levels::Random& random) const;
  [[nodiscard]] std::optional<levels::Solution> solve(const rules::Puzzle& puzzle) const;
  [[nodiscard]] std::string draw(const rules::Puzzle& puzzle, const rules::Try* attempt) const;

  std::unique_ptr<Program> program_;
  custom::TextCodec codec_{*this};
  custom::TextReader reader_{codec_};
  levels::LevelTools tools_;
};

}  // namespace stonecutter::program
