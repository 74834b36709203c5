#include "service/races/ratings.h"

#include <algorithm>
#include <cmath>

#include "service/api/fields.h"
#include "service/limits.h"
#include "service/races/glicko.h"

namespace stonecutter::service {
namespace {

Glicko skill_at(const RatingRecord& record, Time now) {
  const auto weeks = std::chrono::floor<std::chrono::weeks>(now - record.rated).count();
  return after_rest(record.skill, static_cast<double>(std::max<std::int64_t>(0, weeks)));
}

std::vector<Pairing> pairings_of(const v1::Racer& racer, const v1::Race& race) {
  std::vector<Pairing> pairings;
  for (const v1::Racer& other : race.racers()) {
    if (&other == &racer) continue;
    const double beat = racer.place() < other.place() ? 1 : 0;
    pairings.push_back({{other.rating().rating(), other.rating().deviation()},
                        racer.place() == other.place() ? 0.5 : beat});
  }
  return pairings;
}

}  // namespace

v1::PlayerRating to_message(const RatingRecord& record, Time now) {
  const Glicko skill = skill_at(record, now);
  v1::PlayerRating message;
  message.set_rating(skill.rating);
  message.set_deviation(skill.deviation);
  message.set_volatility(skill.volatility);
  message.set_races(record.races);
  return message;
}

Task<v1::PlayerRating> rating_of(RaceStore& store, Id player, GameNumber game, Time now) {
  const auto records = co_await store.ratings(game, {player});
  if (records.empty()) throw unknown_player();
  co_return to_message(records[0], now);
}

Task<> rate(RaceStore& store, GameNumber game, v1::Race& finished, std::vector<Write>& writes) {
  const Time end = time_of(finished.end_time());
  for (v1::Racer& racer : *finished.mutable_racers()) {
    // It is read afresh: whoever left or finished early may have been rated in another race since.
    for (RatingRecord own : co_await store.ratings(game, {parse_id(racer.player_id())})) {
      own.skill = after_games(skill_at(own, end), pairings_of(racer, finished));
      own.rated = end;
      ++own.races;
      *racer.mutable_new_rating() = to_message(own, end);
      const auto points =
          static_cast<int>(std::lround(std::clamp(own.skill.rating, 0.0, kHighestRatingListed)));
      writes.emplace_back(SaveRating{own});
      writes.emplace_back(SaveScore{{BoardId::at(end, BoardKind::kRating, game), own.player,
                                     parse_id(racer.run_id()), points, end}});
    }
  }
}

}  // namespace stonecutter::service
