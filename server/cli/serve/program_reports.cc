#include "cli/serve/program_reports.h"

#include "games/program/host/breakdown.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::cli {

ProgramGames start_reported_programs(ProgramOptions options) {
  using telemetry::Severity;
  options.settings.on_start = telemetry::count_program_start;
  options.settings.on_standard_error = [](std::string_view game, std::string_view line) {
    telemetry::log(Severity::kInfo, "a game program wrote", {{"game", game}, {"line", line}});
  };
  options.settings.on_failure = [](std::string_view game, std::string_view cause,
                                   std::string_view detail) {
    telemetry::count_program_failure(game, cause);
    telemetry::log(Severity::kError, "a game program failed",
                   {{"game", game}, {"cause", cause}, {"detail", detail}});
  };
  ProgramGames programs(options);
  for (const service::GameParts& game : programs.after({})) {
    for (const std::string_view cause : program::kCauseNames)
      telemetry::count_program_failure(game.name(), cause, 0);
  }
  return programs;
}

}  // namespace stonecutter::cli
