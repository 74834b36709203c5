#include "evidence/places.h"

#include <algorithm>
#include <tuple>

#include "evidence/timestamps.h"

namespace stonecutter::evidence {

void assign_places(v1::Race& race) {
  const auto merit = [](const v1::Racer& racer) {
    return std::tuple(racer.left(), -std::int64_t{racer.levels_beaten()},
                      time_of(racer.last_win_time()));
  };
  auto& racers = *race.mutable_racers();
  std::sort(racers.pointer_begin(), racers.pointer_end(),
            [&](const v1::Racer* a, const v1::Racer* b) {
              return std::pair(merit(*a), a->player_id()) < std::pair(merit(*b), b->player_id());
            });
  for (int i = 0; i < racers.size(); ++i) {
    const bool tied = i > 0 && merit(racers[i]) == merit(racers[i - 1]);
    racers[i].set_place(tied ? racers[i - 1].place() : i + 1);
    if (racers[i].left()) racers[i].set_place(racers.size());
  }
}

const v1::Racer* racer_in(const v1::Race& race, Id player) {
  const auto found = std::ranges::find(race.racers(), format_id(player), &v1::Racer::player_id);
  return found != race.racers().end() ? &*found : nullptr;
}

}  // namespace stonecutter::evidence
