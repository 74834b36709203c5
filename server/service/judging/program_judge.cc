#include "service/judging/program_judge.h"

#include "service/support/refusal.h"
#include "telemetry/log.h"

namespace stonecutter::service {

namespace {

Task<rules::Verdict> ask_program(const GameParts& game, const rules::Puzzle& puzzle,
                                 const rules::Try& attempt, bool apart) {
  std::optional<GameParts::Judged> judged;
  co_await suspend([&](Resume resume) {
    game.judge_later(puzzle, attempt, apart,
                     [&judged, resume = std::move(resume)](GameParts::Judged answer) {
                       judged.emplace(std::move(answer));
                       resume();
                     });
  });
  if (!*judged) throw std::move(judged->error());
  co_return std::move(**judged);
}

}  // namespace

Task<rules::Verdict> ProgramJudge::judge(Question question) {
  const auto& [game, caller, kind, level_number, level, attempt, arrival] = question;
  const bool practice = kind == Question::Kind::kPractice;
  const std::uint64_t key = static_cast<std::uint64_t>(game.number) ^
                            (practice ? std::hash<std::string>()(caller.address())
                                      : static_cast<std::uint64_t>(caller.player));
  KeyedMutex::Lock lock = one_try_at_a_time_.try_lock(key);
  if (!lock) {
    lock = co_await one_try_at_a_time_.lock(key);
    require_in_time(question);
  }

  const FailureGuard::Sender sender{game.number, caller, kind == Question::Kind::kLaterMove};
  const bool apart = guard_.admit(sender) || practice;
  rules::Verdict verdict;
  try {
    verdict = co_await ask_program(game, level.puzzle, attempt, apart);
  } catch (const rules::GameFailure& failure) {
    if (!failure.is_caused_by_the_question()) throw;
    guard_.count_failure(sender);
    telemetry::log(telemetry::Severity::kWarning, "a try made a game program fail",
                   {{"game", game.name()},
                    {"level", level.id},
                    {"player", evidence::format_id(caller.player)},
                    {"address", caller.address()},
                    {"cause", failure.detail()}});
    throw;
  }
  lock.reset();
  require_in_time(question);

  if (JudgedCase judged = case_of(game, verdict);
      !practice && sample_->is_chosen(judged.game, judged.kind))
    co_await keep(question, std::move(judged));
  co_return verdict;
}

void ProgramJudge::require_in_time(const Question& question) const {
  if (clock_->now() - question.arrival <= kLongestWaitForVerdict) return;
  throw Refusal(Reason::kGameUnavailable, "the game is too busy to judge this try in time",
                std::chrono::seconds(1));
}

Task<> ProgramJudge::keep(const Question& question, JudgedCase judged) {
  judged.player = question.caller.player;
  judged.level = question.level_number;
  judged.move = question.game.codec->to_message(question.attempt).SerializeAsString();
  if (auto save = sample_->place(std::move(judged))) co_await feed_->commit({std::move(*save)});
}

}  // namespace stonecutter::service
