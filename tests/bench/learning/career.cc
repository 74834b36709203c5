#include "bench/learning/career.h"

#include "levels/play/tactics.h"

namespace stonecutter::bench {

using rules::Event;

void Career::play(int levels) {
  while (levels_ < levels && !flagged_at_) {
    if (state_.phase == rules::Phase::kFinished) state_ = rules::first_state(*format_);
    const service::LevelNumber level =
        stock_->index().deal(next_window(), recent_, random_).level.value_or(0);
    service::note_dealt(level, recent_);
    ++levels_;
    // The levels of a day or a race are new to everyone.
    if (format_->list) player_.meetings.erase(static_cast<std::size_t>(level));
    play_level(static_cast<std::size_t>(level));
  }
}

// A race is as for newcomers' ratings, which gives its easiest levels.
rules::Window Career::next_window() const {
  if (!format_->list) return rules::window_after(state_.levels_beaten);
  const int width = habit_->mode == rules::Mode::kDaily ? 70 : 50;
  const int lowest = (habit_->mode == rules::Mode::kDaily ? 0 : 50) + (width * state_.place());
  return {lowest, lowest + width - 1};
}

void Career::play_level(std::size_t level) {
  const Hand hand = random_.chance(habit_->honest_share) ? Hand::kExpert : habit_->hand;
  Encounter encounter = stock_->draw(level, hand, format_->assist, random_);
  encounter.misses += habit_->misses_first;
  for (int misses = 0; state_.phase != rules::Phase::kFinished && !flagged_at_; ++misses) {
    const Event event = choose(encounter, level, misses);
    const int percent = event == Event::kWin ? encounter.percent : 100;
    const rules::Step step = rules::step(*format_, state_, event, stock_->rated(level), percent);
    const learning::RankedMove seen = seen_as(event, percent, level, step);
    if (is_flagged(seen, memory_->subjects(player_, level), memory_->scores)) flagged_at_ = levels_;
    memory_->learn(player_, level, seen.move);
    if (!flagged_at_) best_score_ = std::max(best_score_, seen.score);
    if (step.run && step.run->ended) ++run_;
    state_ = step.next;
    if (step.deals_level) break;
  }
  if (flagged_at_) memory_->set_trusted(player_, false);
}

Event Career::choose(const Encounter& encounter, std::size_t level, int misses) {
  constexpr int kMissesBeforeLeavingRace = 20;
  if (state_.phase == rules::Phase::kOver) return Event::kSkip;
  if (misses == kMissesBeforeLeavingRace ||
      (habit_->resigns_after > 0 && state_.levels_beaten == habit_->resigns_after))
    return Event::kResign;
  if (habit_->knows_the_test) return would_be_flagged(level) ? Event::kMiss : Event::kWin;
  if (format_->skips && habit_->hand < Hand::kSolver) {
    if (const auto command = levels::choose_command(state_, misses, random_))
      return rules::event_of(*command);
  }
  return misses >= encounter.misses ? Event::kWin : Event::kMiss;
}

learning::RankedMove Career::seen_as(Event event, int percent, std::size_t level,
                                     const rules::Step& step) const {
  constexpr int kLevelsInDay = 100;
  const rules::RunTotals totals = step.run.value_or(rules::RunTotals());
  return {{.event = event,
           .percent = percent,
           .loses_run = totals.ended && event != Event::kWin,
           .rated = stock_->rated(level),
           .handicap = format_->assist ? 0 : stock_->tools().assist_help,
           .day = levels_ / kLevelsInDay},
          static_cast<int>(habit_->mode),
          step.run ? run_ : 0,
          totals.levels_beaten,
          totals.score};
}

bool Career::is_flagged(const learning::RankedMove& move, const learning::Subjects& subjects,
                        learning::Histogram& scores) const {
  const levels::LevelTools& tools = stock_->tools();
  return learning::judge(move, subjects, {tools.best_skill, tools.best_endless_score},
                         format_->list ? nullptr : &scores)
      .has_value();
}

bool Career::would_be_flagged(std::size_t level) {
  const rules::Step step = rules::step(*format_, state_, Event::kWin, stock_->rated(level));
  const learning::Subjects real = memory_->subjects(player_, level);
  learning::PlayerState player = real.player;
  learning::Histogram scores = memory_->scores;
  return is_flagged(seen_as(Event::kWin, 100, level, step),
                    {real.game, real.level, player, real.meeting}, scores);
}

}  // namespace stonecutter::bench
