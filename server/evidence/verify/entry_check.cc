#include "evidence/verify/entry_check.h"

#include <map>

#include <fmt/core.h>

#include "evidence/level_id.h"
#include "evidence/timestamps.h"
#include "evidence/turn.h"

namespace stonecutter::evidence {
namespace {

using Problem = std::optional<std::string>;

class Replay {
 public:
  Replay(const v1::ExportEntry& entry, BoardId board, const std::vector<std::string>& day_levels)
      : entry_(entry),
        board_(board),
        day_levels_(day_levels),
        state_(rules::first_state(board.mode())) {}

  Problem begin() {
    const RunStart start{parse_id(entry_.entry().player_id()), parse_id(entry_.entry().run_id()),
                         board_.game, board_.mode(), entry_.start_tries()};
    if (start.player == kNoId || start.run == kNoId)
      return "the player's or the run's id is malformed";
    const int fewest = rules::is_forgiving(start.mode) ? 1 : rules::kTriesPerLevel;
    if (const auto fault =
            rules::check_range("startTries", start.tries, fewest, rules::kTriesPerLevel))
      return fault->describe();
    state_.tries = start.tries;
    head_ = start_chain(start);
    for (const v1::Level& level : entry_.levels()) {
      if (auto problem = add_level(level))
        return fmt::format("level {}: {}", levels_.size() + 1, *problem);
    }
    return std::nullopt;
  }

  Problem play(const v1::PastMove& past) {
    if (auto problem = check_place(past)) return problem;
    const auto level = levels_.find(past.level_id());
    if (level == levels_.end()) return "its level is not in the entry";
    const auto move = wire::move_from(past.move());
    if (!move) return "move: " + move.error().describe();
    const auto judged = judge_move(board_.mode(), state_, level->second, *move,
                                   wire::try_from(past.outcome().played()).value_or(rules::Try()));
    if (!judged) return "the rules refuse it: " + judged.error().fault.describe();
    const v1::Outcome& found = judged->outcome;
    if (found.SerializeAsString() != past.outcome().SerializeAsString()) {
      return fmt::format(
          "played again, it is a {} for {} points, and its outcome is not as recorded",
          found.won() ? "win" : "miss", found.points());
    }
    if (!judged->step.run) return "it is part of no run";

    last_ = &past;
    step_ = judged->step;
    state_ = step_.next;
    if (step_.points > 0 && board_.holds(time_of(past.time()))) {
      score_ += step_.points;
      last_scoring_ = &past;
    }
    head_ = extend_chain(head_, level->second, past.turn(), time_of(past.time()), *move);
    return std::nullopt;
  }

  [[nodiscard]] Problem finish() const {
    if (score_ != entry_.entry().score())
      return fmt::format("the moves score {} on this board, not {}", score_,
                         entry_.entry().score());
    if (last_scoring_ == nullptr) return "it has no points on this board";
    if (last_scoring_->time() != entry_.entry().reach_time())
      return "reachTime is not the time of the move that reached the score";
    return std::nullopt;
  }

  [[nodiscard]] const std::string& head() const { return head_; }

 private:
  Problem add_level(const v1::Level& level) {
    const auto puzzle = wire::puzzle_from(level);
    if (!puzzle) return puzzle.error().describe();
    if (rules::game_of(*puzzle) != board_.game) return "it is of another game";
    if (level_id(*puzzle) != level.id()) return "its geometry does not give its id";
    if (const auto fault =
            rules::check_range("difficulty", level.difficulty(), 0, rules::kMaxDifficulty))
      return fault->describe();
    if (!levels_.emplace(level.id(), DealtLevel{level.id(), level.difficulty(), *puzzle}).second)
      return "it is given twice";
    return std::nullopt;
  }

  // Whether the move can follow the one before.
  [[nodiscard]] Problem check_place(const v1::PastMove& past) const {
    if (past.run_id() != entry_.entry().run_id()) return "it is of another run";
    if (last_ != nullptr) {
      if (step_.run->ended) return "the run had ended";
      if (std::int64_t{past.turn()} - 1 != last_->turn())
        return "its turn does not follow the last";
      if (past.time() < last_->time()) return "it is earlier than the last";
      if (!step_.deals_level && past.level_id() != last_->level_id())
        return "the level changed after a miss";
    }
    if (board_.mode() != rules::Mode::kDaily) return std::nullopt;
    const auto index = static_cast<std::size_t>(state_.levels_beaten);
    if (index >= day_levels_.size() || past.level_id() != day_levels_[index])
      return "its level is not the day's next";
    if (!board_.holds(time_of(past.time()))) return "it was not played on the board's day";
    return std::nullopt;
  }

  const v1::ExportEntry& entry_;
  BoardId board_;
  const std::vector<std::string>& day_levels_;
  std::map<std::string, DealtLevel> levels_;
  rules::RunState state_;
  rules::Step step_;
  const v1::PastMove* last_ = nullptr;
  const v1::PastMove* last_scoring_ = nullptr;
  int score_ = 0;
  std::string head_;
};

}  // namespace

Replayed replay_entry(const v1::ExportEntry& entry, BoardId board,
                      const std::vector<std::string>& day_levels) {
  Replay replay(entry, board, day_levels);
  Replayed replayed;
  Problem problem = replay.begin();
  for (const v1::PastMove& past : entry.moves()) {
    if (problem) break;
    problem = replay.play(past);
    if (problem) return {std::move(replayed.chain), Failure{past.turn(), *problem}};
    replayed.chain.push_back(to_hex(replay.head()));
  }
  if (!problem) problem = replay.finish();
  if (problem) replayed.failure = Failure{0, *problem};
  return replayed;
}

}  // namespace stonecutter::evidence
