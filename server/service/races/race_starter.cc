#include "service/races/race_starter.h"

#include <algorithm>

#include "service/api/fields.h"
#include "service/play/run_evidence.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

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

  const HostedGame& game = games_->require(race.game());
  // Other games' reserves may never have that difficulty.
  const int most_off =
      game.tools->draft && !game.has_program() ? kMostOffTarget : rules::kMaxDifficulty;
  const RaceReserve::Depth depth = depth_for(race);
  std::vector<LevelNumber> levels;
  for (int i = 0; i < rules::kRaceFormat.levels; ++i) {
    const int wanted =
        middle_difficulty(mean) + (kDifficultyStep * (i - (rules::kRaceFormat.levels / 2)));
    RaceReserve::Hold drawn = reserve_->draw_near(race.game(), wanted, most_off, depth);
    const rules::Window near{wanted - (kDifficultyStep / 2), wanted + (kDifficultyStep / 2) - 1};
    auto level = drawn ? drawn->number : catalogue_->deal(race.game(), near, levels);
    // A level of any difficulty is better than the same one twice.
    if (std::ranges::count(levels, level) > 0) level = catalogue_->deal(race.game(), {}, levels);
    if (!level) {
      telemetry::count_reserve_shortage(game.name());
      throw Refusal(
          Reason::kCatalogueEmpty,
          "this game has too few levels for a race; add some with catalogue import --reserve",
          std::chrono::seconds(1));
    }
    levels.push_back(*level);
    if (drawn) held.push_back(std::move(drawn));
  }
  const bool from_catalogue = std::ssize(held) < rules::kRaceFormat.levels;
  if (from_catalogue) telemetry::count_reserve_shortage(game.name());
  if (from_catalogue && !game.tools->draft) {
    telemetry::log_warning("the reserve of " + game.name() +
                           " has run out, so a race is on levels whose answers may be known; add "
                           "some with catalogue import --reserve");
  }
  race.count_down(std::move(levels), from_catalogue, ratings, now);
  for (const RaceReserve::Hold& level : held)
    race.writes().emplace_back(TakeLevel{level->number, race.end_time()});
  for (const v1::Racer& racer : race.stored().racers()) co_await add_racer_writes(race, racer);
  co_return held;
}

RaceReserve::Depth RaceStarter::depth_for(const Race& race) const {
  // With no catalogue to fall back on, any race may have the last of the reserve.
  const bool has_catalogue =
      std::ranges::any_of(catalogue_->stock(race.game()).bands, std::identity());
  return race.stored().rated() || !has_catalogue ? RaceReserve::Depth::kAll
                                                 : RaceReserve::Depth::kUpperHalf;
}

Task<> RaceStarter::add_racer_writes(Race& race, const v1::Racer& racer) {
  const ProgressKey key{parse_id(racer.player_id()), race.game(), {Mode::kRace}};
  const auto old = co_await play_->progress(key);
  ProgressRecord fresh = fresh_progress(key, rules::kRaceFormat, old);
  fresh.level = race.levels().front();
  fresh.race = race.id();
  const rules::Game& game = games_->require(key.game).rules();
  fresh.evidence = first_evidence(fresh, ModeTerms::of_preset(Mode::kRace), game,
                                  parse_id(racer.run_id()), race.start_time());
  // The run is there from the start, so that a race with no move is in its player's history too.
  RunRecord run = run_record(fresh, fresh.turn, {});
  --run.last_turn;
  run.rules_version = game.version();
  race.writes().push_back(write_of_fresh(std::move(fresh), old.has_value()));
  race.writes().emplace_back(SaveRun{std::move(run)});
}

}  // namespace stonecutter::service
