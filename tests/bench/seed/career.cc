#include "bench/seed/career.h"

#include "evidence/board_scope.h"
#include "evidence/encoding.h"
#include "store/sql/columns.h"
#include "support/messages.h"

namespace stonecutter::bench {
namespace {

using evidence::BoardKind;
using evidence::kNoId;
using rules::Event;
using store::Blob;

const StoredMove& stored_move(const SeedLevel& level, Event event) {
  static const StoredMove skip{test::skip().SerializeAsString()};
  static const StoredMove resign{test::resign().SerializeAsString()};
  if (event == Event::kWin) return level.win;
  if (event == Event::kMiss) return level.miss;
  return event == Event::kSkip ? skip : resign;
}

std::int64_t schema_1_board(evidence::Time time, BoardKind kind, v1::Game game) {
  const std::int64_t day = evidence::BoardScope::at(time, kind).start.time_since_epoch().count();
  return (10'000 * day) + (100 * static_cast<std::int64_t>(kind)) + game;
}

template <typename T>
std::optional<T> only_if(bool condition, T value) {
  return condition ? std::optional(value) : std::nullopt;
}

}  // namespace

Career::Career(SeedTables& tables, evidence::Id player, v1::Game game, rules::Mode mode)
    : tables_(&tables),
      player_(player),
      game_(game),
      mode_(mode),
      level_(&tables.levels.deal(game, rules::window_after(0))) {}

void Career::begin_run(evidence::Time time, evidence::Id race) {
  // A new race takes a turn.
  if (race_ != kNoId) ++turn_;
  run_ = tables_->next();
  race_ = race;
  state_ = rules::first_state(rules::format_of(mode_));
  totals_ = {};
  first_turn_ = turn_;
  started_ = time_ = time;
}

void Career::play(Event event) {
  const StoredMove& stored = stored_move(*level_, event);
  const rules::Step step = rules::step(rules::format_of(mode_), state_, event,
                                       level_->message->difficulty(), stored.percent);
  time_ += kTimeForMove;
  if (step.run && state_.phase == rules::Phase::kWarmUp) {
    first_turn_ = turn_;
    started_ = time_;
  }
  if (step.run) totals_ = *step.run;
  if (event == Event::kWin) scored_ = time_;

  // Messages that are joined are read as one.
  v1::Outcome points;
  points.set_points(step.points);
  const std::int64_t number = tables_->next();
  tables_->database.run(
      "INSERT INTO moves VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)", number,
      newest_move_, player_, game_, mode_, turn_++, only_if(step.run.has_value(), run_),
      level_->number, state_.tries, Blob{stored.move},
      Blob{stored.outcome + points.SerializeAsString()}, time_);
  newest_move_ = number;
  state_ = step.next;
  if (step.deals_level)
    put_on(tables_->levels.deal(game_, rules::window_after(state_.levels_beaten)));
}

void Career::save_run(int place) {
  const bool is_race = race_ != kNoId;
  tables_->database.run(R"(
      INSERT INTO runs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?7, ?11, ?12, ?13, ?14, 1,
                               NULL, NULL))",
                        run_, player_, game_, mode_, first_turn_, totals_.levels_beaten,
                        totals_.score, started_, turn_ - 1, time_, Blob{chain()},
                        only_if(totals_.ended || is_race, time_), only_if(is_race, race_), place);
  if (is_race) return;
  for (const BoardKind kind : {BoardKind::kAllTime, BoardKind::kWeekly})
    save_score(schema_1_board(scored_, kind, game_));
}

void Career::save_score(std::int64_t board) {
  tables_->database.run("INSERT INTO scores VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)", board, player_,
                        run_, totals_.score, scored_, tables_->next());
}

void Career::save_progress() {
  const bool has_run = state_.phase != rules::Phase::kWarmUp;
  tables_->database.run(R"(
      INSERT INTO progress VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, 0, ?12, ?13, ?14,
                                   ?15, ?16, ?10, 0, 0, 0, ?17))",
                        player_, game_, mode_, turn_, state_.phase, state_.tries, state_.robots,
                        state_.own_wins, state_.levels_beaten, state_.score, level_->number,
                        only_if(race_ != kNoId, race_), only_if(has_run, run_),
                        Blob{has_run ? chain() : ""}, has_run ? started_ : evidence::Time(),
                        has_run ? time_ : evidence::Time(), newest_move_);
  tables_->database.run("INSERT INTO recent_levels VALUES (?1, ?2, ?3, ?4)", player_, game_, mode_,
                        Blob{store::pack_numbers(std::array{level_->number})});
}

std::string Career::chain() const { return evidence::to_bytes({0, 0, 0, run_}); }

}  // namespace stonecutter::bench
