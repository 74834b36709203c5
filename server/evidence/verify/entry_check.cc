#include "evidence/verify/entry_check.h"

#include <map>

#include <fmt/core.h>

#include "evidence/level_id.h"
#include "evidence/places.h"
#include "evidence/timestamps.h"
#include "evidence/turn.h"
#include "rules/run/race_clock.h"

namespace stonecutter::evidence {
namespace {

using Problem = std::optional<std::string>;

class Replay {
 public:
  Replay(const v1::ExportEntry& entry, const Terms& terms)
      : entry_(entry),
        terms_(terms),
        board_(terms.board),
        state_(rules::first_state(board_.mode())) {}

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
    if (const auto* attempt = std::get_if<rules::Try>(&*move); attempt != nullptr && is_race()) {
      if (auto problem = time_try(past, level->second.puzzle, *attempt)) return problem;
    }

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
    if (board_.kind == BoardId::Kind::kRating) return std::nullopt;
    if (is_race()) return check_racer();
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
  [[nodiscard]] bool is_race() const { return board_.kind == BoardId::Kind::kRace; }
  [[nodiscard]] Time race_start() const { return time_of(terms_.race.start_time()); }

  Problem time_try(const v1::PastMove& past, const rules::Puzzle& puzzle,
                   const rules::Try& attempt) {
    const rules::Int arrival = (time_of(past.time()) - race_start()).count();
    const bool won = past.outcome().won();
    race_clock_ = rules::race_clock_after(race_clock_, puzzle, attempt, won, arrival);
    if (arrival < 0 || std::max(arrival, race_clock_) > rules::kLongestRace)
      return "it was not played within the race's time";
    if (won) last_win_ = race_clock_;
    if (!won) ++misses_;
    return std::nullopt;
  }

  [[nodiscard]] Problem check_racer() const {
    const v1::Entry& entry = entry_.entry();
    const v1::Racer* racer = racer_in(terms_.race, parse_id(entry.player_id()));
    if (racer == nullptr || racer->run_id() != entry.run_id())
      return "it is not a run of this race";
    const int beaten = state_.levels_beaten;
    if (racer->levels_beaten() != beaten || entry.score() != beaten || racer->misses() != misses_)
      return fmt::format("its moves beat {} levels with {} misses, not as claimed", beaten,
                         misses_);
    const Time reached = race_start() + Time::duration(last_win_);
    if (time_of(entry.reach_time()) != reached ||
        time_of(racer->last_win_time()) != (beaten > 0 ? reached : Time()))
      return "its last win is not timed as the rules time it";
    if (last_ != nullptr && last_->move().has_resign() && !racer->left())
      return "it resigned, but is not placed as having left";
    return std::nullopt;
  }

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
    if (board_.kind != BoardId::Kind::kDaily && !is_race()) return std::nullopt;
    const auto index = static_cast<std::size_t>(state_.levels_beaten);
    if (index >= terms_.level_ids.size() || past.level_id() != terms_.level_ids[index])
      return is_race() ? "its level is not the race's next" : "its level is not the day's next";
    if (!board_.holds(time_of(past.time()))) return "it was not played on the board's day";
    return std::nullopt;
  }

  const v1::ExportEntry& entry_;
  const Terms& terms_;
  BoardId board_;
  std::map<std::string, DealtLevel> levels_;
  rules::RunState state_;
  rules::Step step_;
  const v1::PastMove* last_ = nullptr;
  const v1::PastMove* last_scoring_ = nullptr;
  int score_ = 0;
  int misses_ = 0;
  rules::Int race_clock_ = 0;
  rules::Int last_win_ = 0;
  std::string head_;
};

}  // namespace

Replayed replay_entry(const v1::ExportEntry& entry, const Terms& terms) {
  Replay replay(entry, terms);
  Replayed replayed;
  Problem problem = replay.begin();
  for (const v1::PastMove& past : entry.moves()) {
    if (problem) break;
    problem = replay.play(past);
    if (problem)
      return {std::move(replayed.chain), to_hex(replay.head()), Failure{past.turn(), *problem}};
    replayed.chain.push_back(to_hex(replay.head()));
  }
  replayed.head = to_hex(replay.head());
  if (!problem) problem = replay.finish();
  if (problem) replayed.failure = Failure{0, *problem};
  return replayed;
}

}  // namespace stonecutter::evidence
