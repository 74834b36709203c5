#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/program/settings.h"
#include "service/game_parts.h"

namespace stonecutter::cli {

// With all their parts.
const std::vector<service::GameParts>& built_in_games();

// A service::StandInMaker.
std::shared_ptr<const evidence::ExportReader> stand_in_for(const std::string& name);

struct ProgramOptions {
  std::vector<std::string> files;
  program::Settings settings;
};

// The games of some programs, which run for as long as this lives.
class ProgramGames {
 public:
  // Throws one line for the operator if one cannot start.
  explicit ProgramGames(const ProgramOptions& options);
  ProgramGames(ProgramGames&&) noexcept;
  ~ProgramGames();

  // `others`, and then these.
  [[nodiscard]] std::vector<service::GameParts> after(std::vector<service::GameParts> others) const;

  // As ProgramGame's.
  void start_judges() const;
  void stop_tools() const;

 private:
  std::vector<std::unique_ptr<program::ProgramGame>> games_;
};

}  // namespace stonecutter::cli
