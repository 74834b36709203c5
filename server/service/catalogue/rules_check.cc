#include "service/catalogue/rules_check.h"

#include <fmt/format.h>

#include "service/api/fields.h"
#include "telemetry/log.h"
#include "wire/codec/json.h"
#include "wire/text_file.h"

namespace stonecutter::service {
namespace {

constexpr int kLevelsCheckedAtOnce = 256;
constexpr std::size_t kLongestCaseShown = 300;

std::string in_words(const std::optional<JudgedCase>& judged) {
  if (!judged) return "more than the program can judge";
  if (judged->kind == JudgedCase::Kind::kRefusal) return "refused";
  if (judged->percent == 0) return fmt::format("a miss of {} ms", judged->milliseconds);
  return fmt::format("a win of {}% and {} ms", judged->percent, judged->milliseconds);
}

std::string shown(const google::protobuf::Message& message) {
  return wire::excerpt(wire::to_json(message), kLongestCaseShown);
}

std::runtime_error rules_changed(const HostedGame& game, const PlayableLevel& level,
                                 const std::string& how) {
  return std::runtime_error(fmt::format(
      "the rules of {} have changed, but it is still version {}; raise its version or undo the "
      "change. On level {} {}, {}",
      game.name(), game.rules().version(), level.dealt.id,
      shown(game.codec->to_message(level.dealt.puzzle).custom()), how));
}

}  // namespace

Task<> RulesCheck::run() {
  for (const HostedGame& game : context_.games.hosted()) {
    if (!game.has_program()) continue;
    co_await replay_sample(game);
    while (co_await check_more_stock(game)) {
    }
  }
}

// It has the patience that an import has, so that a busy machine is not taken for a change of
// rules.
Task<std::optional<JudgedCase>> RulesCheck::judge_again(const HostedGame& game,
                                                        const PlayableLevel& level,
                                                        const rules::Try& attempt) {
  try {
    co_return case_of(game, co_await worker_.run(
                                [&] { return rules::judge(level.dealt.puzzle, attempt, false); }));
  } catch (const rules::GameFailure& failure) {
    if (!failure.is_caused_by_the_question()) throw;
  }
  co_return std::nullopt;
}

// The verifier holds a level to the form that its own version gave it.
Task<> RulesCheck::require_same_form(const HostedGame& game, const PlayableLevel& level) {
  rules::Puzzle puzzle = level.dealt.puzzle;
  if (co_await worker_.run([&] { return rules::tidy(puzzle); }) || puzzle != level.dealt.puzzle)
    throw rules_changed(game, level, "validate no longer gives the level back as it is");
}

Task<> RulesCheck::replay_sample(const HostedGame& game) {
  for (const JudgedCase& before :
       co_await rules_->judged_cases(game.number, game.rules().version())) {
    const auto level = co_await catalogue_->level(before.level);
    const auto move = stored_message<v1::Move>(before.move);
    const rules::Try attempt = value_of(game.codec->try_from(move), "a case holds a try");
    const std::string now = in_words(co_await judge_again(game, *level, attempt));
    if (now != in_words(before)) {
      throw rules_changed(game, *level,
                          fmt::format("the try {} was {}, and is now {}", shown(move.custom()),
                                      in_words(before), now));
    }
    if (before.kind == JudgedCase::Kind::kSolution) co_await require_same_form(game, *level);
    sample_->note_stored(before);
  }
}

Task<bool> RulesCheck::check_more_stock(const HostedGame& game) {
  const int version = game.rules().version();
  const auto records =
      co_await rules_->unchecked_levels(game.number, version, kLevelsCheckedAtOnce);
  if (records.empty()) co_return false;
  std::vector<Write> writes;
  for (const LevelRecord& record : records) {
    // The list of a day that has begun is part of its board.
    if (record.entry.use == LevelUse::kDaily &&
        record.secret_until <= evidence::end_of(evidence::day_of(context_.clock.now())))
      continue;
    const PlayableLevel level = playable(record, *game.codec);
    if (level.proved_version == version) {
      co_await sample_solution(game, record.entry.number, level, writes);
    } else if (const auto judged = co_await judge_again(game, level, level.solution);
               !judged || judged->percent < 100) {
      co_await retire(game, record, writes);
    }
  }
  writes.emplace_back(SetCheckedThrough{game.number, version, records.back().entry.number});
  co_await context_.feed.commit(std::move(writes));
  co_return true;
}

// So that a change is noticed even before anyone has played.
Task<> RulesCheck::sample_solution(const HostedGame& game, LevelNumber number,
                                   const PlayableLevel& level, std::vector<Write>& writes) {
  if (!sample_->has_free_slot(game.number, JudgedCase::Kind::kSolution)) co_return;
  const v1::Move move = game.codec->to_message(level.solution);
  auto judged = co_await judge_again(game, level, level.solution);
  if (!judged || judged->percent < 100) {
    throw rules_changed(game, level,
                        fmt::format("the solution {} earned all the points, and is now {}",
                                    shown(move.custom()), in_words(judged)));
  }
  co_await require_same_form(game, level);
  judged->kind = JudgedCase::Kind::kSolution;
  judged->level = number;
  judged->move = move.SerializeAsString();
  if (auto save = sample_->place(std::move(*judged))) writes.emplace_back(std::move(*save));
}

Task<> RulesCheck::retire(const HostedGame& game, const LevelRecord& record,
                          std::vector<Write>& writes) {
  const std::string why =
      fmt::format("its solution does not earn all the points in version {} of {}",
                  game.rules().version(), game.name());
  telemetry::log(telemetry::Severity::kInfo, "retiring a level",
                 {{"level", record.id}, {"cause", why}});
  writes.emplace_back(SetRetired{record.entry.number});
  writes.emplace_back(
      AddAudit{{context_.clock.now(), "RetireLevel", kNoId, kNoId, record.id, why}});
  if (record.entry.use != LevelUse::kDaily) co_return;
  // That day will be given another list.
  const Day day = evidence::day_of(record.secret_until) - std::chrono::days(1);
  for (const LevelRecord& other : co_await levels_->levels_of_day(game.number, day))
    writes.emplace_back(ReturnToReserve{other.entry.number});
}

}  // namespace stonecutter::service
