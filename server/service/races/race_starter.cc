#include "service/races/race_starter.h"

#include <algorithm>

#include "service/api/fields.h"
#include "service/play/run_evidence.h"

namespace stonecutter::service {

constexpr int kDifficultyStep = 50;
// A level that nobody has seen is worth being this far from the difficulty wanted.
constexpr int kMostOffTarget = 125;

int middle_difficulty(double rating) {
  return static_cast<int>(std::clamp(175 + ((rating - Glicko().rating) / 3), 125.0, 525.0));
}

Task<std::vector<RaceReserve::Hold>> RaceStarter::start(Race& race, Time now) {
  const auto ratings = co_await races_->ratings(race.game(), race.players());
  std::vector<RaceReserve::Hold> held;
  if (ratings.size() < race.players().size()) {
    // One has been deleted this very moment.
    for (const Id player : race.players()) {
      if (std::ranges::count(ratings, player, &RatingRecord::player) == 0) race.leave(player, now);
    }
    if (!race.should_start()) co_return held;
  }
  double mean = 0;
  for (const RatingRecord& own : ratings)
    mean += own.skill.rating / static_cast<double>(ratings.size());

  std::vector<LevelNumber> levels;
  for (int i = 0; i < rules::kRaceFormat.levels; ++i) {
    const int wanted =
        middle_difficulty(mean) + (kDifficultyStep * (i - (rules::kRaceFormat.levels / 2)));
    const auto within = [&](int slack) {
      return rules::Window{wanted - slack, wanted + slack - 1};
    };
    RaceReserve::Hold drawn;
    for (int slack = kDifficultyStep / 2; !drawn && slack <= kMostOffTarget;
         slack += kDifficultyStep)
      drawn = reserve_->draw(race.game(), within(slack));
    auto level =
        drawn ? drawn->number : catalogue_->deal(race.game(), within(kDifficultyStep / 2), levels);
    // A level of any difficulty is better than the same one twice.
    if (std::ranges::count(levels, level) > 0) level = catalogue_->deal(race.game(), {}, levels);
    if (!level) throw catalogue_empty();
    levels.push_back(*level);
    if (drawn) held.push_back(std::move(drawn));
  }
  race.count_down(std::move(levels), std::ssize(held) < rules::kRaceFormat.levels, ratings, now);
  for (const RaceReserve::Hold& level : held)
    race.writes().emplace_back(TakeLevel{level->number, race.end_time()});
  for (const v1::Racer& racer : race.stored().racers()) co_await add_racer_writes(race, racer);
  co_return held;
}

Task<> RaceStarter::add_racer_writes(Race& race, const v1::Racer& racer) {
  const ProgressKey key{parse_id(racer.player_id()), race.game(), Mode::kRace};
  const auto old = co_await play_->progress(key);
  ProgressRecord fresh = fresh_progress(key, rules::kRaceFormat, old);
  fresh.level = race.levels().front();
  fresh.race = race.id();
  fresh.evidence = first_evidence(fresh, games_->require(key.game).rules(),
                                  parse_id(racer.run_id()), race.start_time());
  // The run is there from the start, so that a race with no move is in its player's history too.
  RunRecord run = run_record(fresh, fresh.turn, {});
  --run.last_turn;
  race.writes().push_back(write_of_fresh(std::move(fresh), old.has_value()));
  race.writes().emplace_back(SaveRun{std::move(run)});
}

}  // namespace stonecutter::service
