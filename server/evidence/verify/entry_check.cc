#include "evidence/verify/entry_check.h"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "evidence/places.h"
#include "evidence/timestamps.h"
#include "evidence/verify/level_check.h"
#include "rules/game_failure.h"
#include "rules/run/race_clock.h"

namespace stonecutter::evidence {
namespace {

using Problem = std::optional<std::string>;

constexpr std::size_t kHeadSize = 32;

class Replay {
 public:
  Replay(const RecordedEntry& entry, const BoardTerms& terms, const FindLevel& find_shared)
      : entry_(entry),
        terms_(terms),
        find_shared_(find_shared),
        board_(terms.board),
        format_(board_.format),
        state_(rules::first_state(format_)) {}

  // It tidies the levels, which must outlast it.
  Problem begin(std::vector<RecordedLevel>& levels) {
    const RunStart start{parse_id(entry_.entry.player_id()),
                         parse_id(entry_.entry.run_id()),
                         &terms_.game(),
                         board_.mode,
                         entry_.start_tries,
                         &board_};
    if (start.player == kNoId || start.run == kNoId)
      return "the player's or the run's id is malformed";
    if (const auto fault = rules::check_start_tries(format_, start.tries)) return fault->describe();
    state_.tries = start.tries;
    head_ = start_chain(start);
    for (RecordedLevel& level : levels) {
      if (auto problem = add_level(level))
        return fmt::format("level {}: {}", levels_.size() + 1, *problem);
    }
    return std::nullopt;
  }

  Problem play(const RecordedMove& past) {
    if (auto problem = check_place(past)) return problem;
    if (last_ == nullptr || step_.deals_level) level_ = find_level(past.level_id);
    if (level_ == nullptr) return "its level is not in the entry or on a line before it";
    const auto& move = past.sent.move;
    if (!move) return "move: " + terms_.reader->codec().move_from({}).error().describe();
    const rules::PlayedTurn judged = play_again(past);
    if (judged.illegal) return "the rules refuse it: " + judged.illegal->fault.describe();
    if (!past.outcome.is_of(judged, *move, *terms_.reader)) {
      return fmt::format(
          "played again, it is a {} for {} points, and its outcome is not as recorded",
          judged.won() ? "win" : "miss", judged.step.points);
    }
    if (!judged.step.run) return "it is part of no run";
    if (judged.verdict && is_race()) {
      if (auto problem = time_try(past, level_->puzzle, *judged.verdict)) return problem;
    }

    last_ = &past;
    step_ = judged.step;
    state_ = step_.next;
    if (step_.points > 0 && board_.holds(past.time)) {
      score_ += step_.points;
      last_scoring_ = &past;
    }
    head_ = extend_chain(head_, *level_, past.turn, past.time, *move);
    return std::nullopt;
  }

  [[nodiscard]] Problem finish() const {
    if (board_.kind == BoardKind::kRating) return std::nullopt;
    if (is_race()) return check_racer();
    if (score_ != entry_.entry.score())
      return fmt::format("the moves score {} on this board, not {}", score_, entry_.entry.score());
    if (last_scoring_ == nullptr) return "it has no points on this board";
    if (last_scoring_->time != time_of(entry_.entry.reach_time()))
      return "reachTime is not the time of the move that reached the score";
    return std::nullopt;
  }

  [[nodiscard]] const std::string& head() const { return head_; }

 private:
  [[nodiscard]] bool is_race() const { return board_.kind == BoardKind::kRace; }
  [[nodiscard]] std::string_view owner_of_list() const {
    return board_.kind == BoardKind::kDaily ? "day" : rules::mode_name(board_.mode);
  }
  [[nodiscard]] Time race_start() const { return time_of(terms_.race.start_time()); }

  // By the version of the rules that played it.
  [[nodiscard]] rules::PlayedTurn play_again(const RecordedMove& past) const {
    const rules::Turn turn{format_,         state_,
                           level_->puzzle,  level_->difficulty,
                           *past.sent.move, past.outcome.solution()};
    rules::TryToJudge found = rules::find_try(turn);
    if (found.illegal) return {std::move(found.illegal)};
    if (found.attempt == nullptr) return rules::finish_turn(turn, std::nullopt);
    const int version = terms_.reader->version_in(past.outcome.detail);
    if (version < 1) return {rules::IllegalMove{{"outcome", "names no version of the rules"}}};
    const rules::Game* game = terms_.version(version);
    if (game == nullptr) {
      throw rules::GameFailure(
          fmt::format("it was judged by version {} of {}", version, terms_.game().name()),
          "that version's program is not here");
    }
    return rules::finish_turn(turn, game->judge(turn.puzzle, *found.attempt, found.assist));
  }

  Problem time_try(const RecordedMove& past, const rules::Puzzle& puzzle,
                   const rules::Verdict& verdict) {
    const rules::Int arrival = (past.time - race_start()).count();
    const bool won = verdict.won;
    race_clock_ = rules::race_clock_after(race_clock_, puzzle, verdict, arrival);
    if (arrival < 0 || std::max(arrival, race_clock_) > rules::kLongestRace)
      return "it was not played within the race's time";
    if (won) last_win_ = race_clock_;
    if (!won) ++misses_;
    return std::nullopt;
  }

  [[nodiscard]] Problem check_racer() const {
    const v1::Entry& entry = entry_.entry;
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
    if (last_ != nullptr && rules::is_command(*last_->sent.move, rules::Command::kResign) &&
        !racer->left())
      return "it resigned, but is not placed as having left";
    return std::nullopt;
  }

  Problem add_level(RecordedLevel& level) {
    if (auto problem = check_level(level, terms_)) return problem;
    if (find_level(level.dealt.id) != nullptr) return "it is given twice";
    levels_.emplace(level.dealt.id, &level.dealt);
    return std::nullopt;
  }

  [[nodiscard]] const DealtLevel* find_level(std::string_view id) const {
    const auto own = levels_.find(id);
    return own != levels_.end() ? own->second : find_shared_(id);
  }

  // Whether the move can follow the one before.
  [[nodiscard]] Problem check_place(const RecordedMove& past) const {
    if (past.run_id != entry_.entry.run_id()) return "it is of another run";
    if (last_ != nullptr) {
      if (step_.run->ended) return "the run had ended";
      if (std::int64_t{past.turn} - 1 != last_->turn) return "its turn does not follow the last";
      if (past.time < last_->time) return "it is earlier than the last";
      if (!step_.deals_level && past.level_id != last_->level_id)
        return "the level changed after a miss";
    }
    const bool is_playlist = board_.kind == BoardKind::kPlaylist;
    if (const auto index = static_cast<std::size_t>(state_.place());
        board_.shares_levels() &&
        (index >= terms_.level_ids.size() || past.level_id != terms_.level_ids[index]))
      return fmt::format("its level is not the {}'s next", owner_of_list());
    if ((board_.shares_levels() || is_playlist) && !board_.holds(past.time))
      return is_playlist ? "it was not played within the board's period"
                         : "it was not played on the board's day";
    return std::nullopt;
  }

  const RecordedEntry& entry_;
  const BoardTerms& terms_;
  const FindLevel& find_shared_;
  const Board& board_;
  const rules::Format& format_;
  std::map<std::string_view, const DealtLevel*> levels_;
  const DealtLevel* level_ = nullptr;
  rules::RunState state_;
  rules::Step step_;
  const RecordedMove* last_ = nullptr;
  const RecordedMove* last_scoring_ = nullptr;
  int score_ = 0;
  int misses_ = 0;
  rules::Int race_clock_ = 0;
  rules::Int last_win_ = 0;
  std::string head_;
};

}  // namespace

std::string ReplayedEntry::head_after(std::int64_t count) const {
  return to_hex(heads.substr(kHeadSize * static_cast<std::size_t>(count), kHeadSize));
}

ReplayedEntry replay_entry(RecordedEntry entry, const BoardTerms& terms,
                           const FindLevel& find_shared) {
  ReplayedEntry replayed{
      {}, entry.moves.empty() ? 0 : entry.moves.front().turn, static_cast<int>(entry.moves.size())};
  replayed.heads.reserve(kHeadSize * (entry.moves.size() + 1));
  int turn = 0;
  const auto find_failure = [&]() -> std::optional<EntryFailure> {
    Replay replay(entry, terms, find_shared);
    if (auto problem = replay.begin(entry.levels)) return EntryFailure{0, *problem};
    replayed.heads += replay.head();
    for (const RecordedMove& past : entry.moves) {
      turn = past.turn;
      if (auto problem = replay.play(past)) return EntryFailure{past.turn, *problem};
      replayed.heads += replay.head();
    }
    if (auto problem = replay.finish()) return EntryFailure{0, *problem};
    if (to_hex(replay.head()) != entry.chain)
      return EntryFailure{0, "the moves and levels do not give its hash chain"};
    return std::nullopt;
  };
  try {
    replayed.failure = find_failure();
  } catch (const rules::GameFailure& failure) {
    replayed.failure = {turn, failure.what(), true};
  }
  replayed.entry = std::move(entry.entry);
  return replayed;
}

}  // namespace stonecutter::evidence
