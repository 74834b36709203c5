#include "service/admin/game_program_handlers.h"

#include <algorithm>

#include "service/api/fields.h"
#include "wire/game_names.h"

namespace stonecutter::service {
namespace {

void describe_program(const GameParts& game, v1::GameProgram& program) {
  const rules::ProgramHealth health = game.health();
  program.set_state(health.failing ? v1::PROGRAM_STATE_FAILING : v1::PROGRAM_STATE_ANSWERING);
  program.set_title(game.rules().title());
  program.set_rules_version(game.rules().version());
  program.set_processes(health.processes);
  program.set_starts(health.starts);
  program.set_tries_judged(health.tries_judged);
  for (const auto& [cause, count] : health.failures) {
    v1::ProgramFailureCount& own = *program.add_failures();
    own.set_cause(std::string(cause));
    own.set_count(count);
  }
  if (!health.last_failure) return;
  v1::ProgramFailure& last = *program.mutable_last_failure();
  *last.mutable_time() = timestamp_of(Time(Time::duration(health.last_failure->time)));
  last.set_cause(std::string(health.last_failure->cause));
  last.set_detail(health.last_failure->detail);
}

}  // namespace

Task<v1::ListGameProgramsResponse> GameProgramHandlers::list(const Caller&,
                                                             const v1::ListGameProgramsRequest&) {
  const Games& games = context_.games;
  std::vector<GameNumber> known = games.known();
  std::ranges::sort(known, {}, [&](GameNumber own) { return games.name_of(own); });
  v1::ListGameProgramsResponse response;
  *response.mutable_start_time() = timestamp_of(started_);
  for (const GameNumber number : known) {
    const std::string_view name = games.name_of(number);
    const HostedGame* game = games.find(number);
    if (game != nullptr ? !game->has_program() : wire::game_value(name) != v1::GAME_CUSTOM)
      continue;
    v1::GameProgram& program = *response.add_programs();
    program.set_game_name(std::string(name));
    if (game != nullptr) {
      describe_program(*game, program);
    } else {
      program.set_state(v1::PROGRAM_STATE_ABSENT);
    }
  }
  co_return response;
}

}  // namespace stonecutter::service
