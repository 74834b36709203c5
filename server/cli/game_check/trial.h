#pragma once

#include <atomic>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "cli/game_check/findings.h"
#include "games/program/program.h"

namespace stonecutter::cli {

// What the parts of `game check` share.
struct Trial {
  struct Level {
    std::string origin;  // Such as "pack.json:12: level 3".
    std::string text;
    std::optional<std::string> solution;
  };

  // A fresh one, with one process to judge, and no second chance for a request.
  [[nodiscard]] std::unique_ptr<program::Program> start() const {
    return std::make_unique<program::Program>(file, settings);
  }

  void report(const Findings& findings, const std::string& extent = {}) {
    findings.print(out, extent);
    fit = fit && findings.passes();
  }

  std::string file;
  program::Settings settings;
  std::ostream& out;
  std::unique_ptr<program::Program> program;
  std::vector<Level> levels;
  bool fit = true;
};

// The params of a request, for its author to send again.
std::string shown_params(const std::string& level, const std::string* attempt = nullptr);

// The parts, in their order. Each reports what it finds.
void check_generate(Trial& trial);
// It leaves the levels that are valid, in their canonical form.
void check_validate(Trial& trial);
void check_solutions(Trial& trial);
void check_odd_levels(Trial& trial);
void check_draw(Trial& trial);
void check_judge(Trial& trial);

}  // namespace stonecutter::cli
