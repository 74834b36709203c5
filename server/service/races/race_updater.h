#pragma once

#include "service/races/race_broadcast.h"
#include "service/races/race_repository.h"
#include "service/races/race_starter.h"

namespace stonecutter::service {

// Commits what happens to races. A race lives in the store alone, and has no timer: whoever needs
// one *settles* it first, which ends it if it is due and sends the banned and the deleted away. The
// commit holds for only one of those who try. Any thread may call it.
class RaceUpdater {
 public:
  // At most one of these.
  struct RaceOrSearch {
    std::optional<Race> race;
    std::optional<Seat> search;
  };

  RaceUpdater(const HandlerContext& context, RaceStore& store, RaceRepository& races,
              RaceStarter& starter, Catalogue& catalogue, RaceBroadcast& broadcast)
      : context_(context),
        store_(&store),
        races_(&races),
        starter_(&starter),
        catalogue_(&catalogue),
        broadcast_(&broadcast) {}

  // Each returns what it has settled.
  Task<std::optional<Race>> settle(Id id, Time now);
  // Throws a Refusal that names the field `code` if there is none.
  Task<Race> settle_by_code(std::string_view typed, Time now);
  // Also ends a search that has lapsed.
  Task<RaceOrSearch> settle_seat(Id player, Time now);

  // A chore: settles those that nobody has needed since their time ran out, and erases canceled
  // ones two days later. Returns whether it has more to do at once.
  Task<bool> settle_due_races();
  // Takes a player who has just been banned or deleted out of their race.
  Task<> expel(Id player);

  // Also starts or ends the race if it should. False if another change came first.
  Task<bool> commit(Race& race, Time now, Source source = Source::kServer);

  [[nodiscard]] bool is_barred(Id player) const;

 private:
  Task<std::optional<Race>> settled(std::optional<Race> race, Time now);
  Task<> end(Race& race, Time now);
  [[nodiscard]] bool is_stranded(const Race& race) const;
  // Returns whether it erased some of it.
  Task<bool> settle_or_erase(Id id, Time now);

  HandlerContext context_;
  RaceStore* store_;
  RaceRepository* races_;
  RaceStarter* starter_;
  Catalogue* catalogue_;
  RaceBroadcast* broadcast_;
  int failing_races_ = 0;  // Those at the head of the due ones that could not be settled.
};

}  // namespace stonecutter::service
