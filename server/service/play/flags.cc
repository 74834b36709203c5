#include "service/play/flags.h"

#include <fmt/core.h>

#include "service/api/fields.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {

// Moves that a bad connection held up arrive close together.
constexpr std::int64_t kPaceSlack = 10'000;

std::optional<FlagRun> check_pace(ProgressRecord& progress, int turn, const PlayMode& mode) {
  RunEvidence& evidence = progress.evidence;
  const std::int64_t taken = (evidence.last_move - evidence.started).count();
  if (!mode.is_ranked() || evidence.too_quick || evidence.pace <= taken + kPaceSlack)
    return std::nullopt;
  evidence.too_quick = true;
  return FlagRun{
      progress.key.player, evidence.run,
      fmt::format(
          "by turn {}, its moves take at least {:.1f} s to make, and arrived within {:.1f} s", turn,
          static_cast<double>(evidence.pace) / 1'000, static_cast<double>(taken) / 1'000),
      mode.hold_flagged};
}

void report_flag(const FlagRun& flag, std::string_view game, std::string_view cause) {
  telemetry::count_flag(game, cause);
  telemetry::log(telemetry::Severity::kWarning, "a run was flagged",
                 {{"game", game},
                  {"player", format_id(flag.player)},
                  {"run", format_id(flag.run)},
                  {"evidence", flag.evidence}});
}

}  // namespace stonecutter::service
