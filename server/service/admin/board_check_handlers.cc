#include "service/admin/board_check_handlers.h"

#include <fmt/core.h>

#include "service/players/audit_log.h"
#include "wire/codec/json.h"

namespace stonecutter::service {

Task<v1::VerifyBoardResponse> BoardCheckHandlers::verify_board(
    const Caller& caller, const v1::VerifyBoardRequest& request) {
  const FoundBoard board = board_named(request.board(), context_, context_.clock.now());
  const HostedGame& game = context_.games.require(board.id.game);
  BoardEvidence::Contents contents = co_await evidence_->contents(caller, board);
  v1::VerifyBoardResponse response;
  while (const auto standing = contents.next()) {
    if (stopping_) throw shutting_down();
    auto entry = co_await context_.bulk.run(caller, evidence_->entry_of(board, *standing, 0));
    if (!entry) continue;
    response.set_entry_count(response.entry_count() + 1);
    const auto failure = co_await check(game, std::move(*entry), contents.terms);
    if (!failure) continue;
    const auto& [turn, why, undecided] = *failure;
    if (undecided) {
      response.set_unchecked_count(response.unchecked_count() + 1);
      if (response.unchecked_reason().empty()) response.set_unchecked_reason(why);
      continue;
    }
    const std::string problem = turn == 0 ? why : fmt::format("turn {}: {}", turn, why);
    response.set_failure_count(response.failure_count() + 1);
    if (response.failures_size() < kMostFailuresListed) {
      v1::FailedRun& failed = *response.add_failures();
      failed.set_run_id(format_id(standing->run));
      failed.set_problem(problem);
    }
    if (request.void_failures())
      co_await commit_audited(context_, caller,
                              {{}, "VoidRun", standing->player, standing->run, problem},
                              {SetRunStatus{standing->player, standing->run, RunStatus::kVoided}});
  }
  const std::string detail = fmt::format("{}: {} of {} entries fail", board.name,
                                         response.failure_count(), response.entry_count());
  co_await commit_audited(context_, caller, {.action = "VerifyBoard", .detail = detail});
  co_return response;
}

// It goes by way of the text, so that it is the verifier's own check.
Task<std::optional<evidence::EntryFailure>> BoardCheckHandlers::check(
    const HostedGame& game, v1::ExportEntry entry, const evidence::BoardTerms& terms) {
  v1::ExportLine line;
  *line.mutable_entry() = std::move(entry);
  co_return co_await checkers_.of(game).thread.run([&]() -> std::optional<evidence::EntryFailure> {
    auto recorded = evidence::read_entry_line(wire::to_json(line), *terms.reader);
    // That would be this server's fault, and no reason to void a run.
    if (!recorded) throw std::logic_error("cannot read back " + recorded.error().describe());
    return evidence::replay_entry(std::move(*recorded), terms,
                                  [](std::string_view) { return nullptr; })
        .failure;
  });
}

}  // namespace stonecutter::service
