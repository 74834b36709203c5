#pragma once

#include "service/races/race_broadcast.h"
#include "service/races/race_starter.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

inline constexpr std::chrono::seconds kLongestSearch{60};

// Reads and commits races. A race lives in the store alone, and whoever reads one that is due to
// end, ends it: the commit holds for only one of them. Any thread may call it.
class RaceUpdater {
 public:
  // At most one of these.
  struct RaceOrSearch {
    std::optional<Race> race;
    std::optional<Seat> search;
  };

  RaceUpdater(const HandlerContext& context, Catalogue& catalogue, RaceReserve& reserve,
              RaceBroadcast& broadcast)
      : context_(context),
        catalogue_(&catalogue),
        starter_(context.store, catalogue, reserve),
        broadcast_(&broadcast) {}

  Task<std::optional<Race>> find(Id id, Time now);
  // Throws a Refusal that names the field `code` if there is none.
  Task<Race> with_code(std::string_view typed, Time now);
  Task<RaceOrSearch> race_or_search(Id player, Time now);

  // Also starts or ends the race if it should. False if another change came first.
  Task<bool> commit(Race& race, Time now);

  // Takes a player who has just been banned or deleted out of their race.
  Task<> expel(Id player);
  // Ends the races that nobody has looked at since their time ran out.
  Task<> end_due_races();

  // As a caller sees it.
  Task<v1::Race> shown(const Race& race, Time now);
  Task<v1::RaceEvent> shown(const RaceEventRecord& record);

  [[nodiscard]] bool is_barred(Id player) const;

 private:
  // Ends it if it is due, and sends the barred away.
  Task<Race> brought_up_to_date(RaceRecord record, Time now);
  Task<> end(Race& race, Time now);
  Task<> add_names(v1::Race& race);

  HandlerContext context_;
  Catalogue* catalogue_;
  RaceStarter starter_;
  RaceBroadcast* broadcast_;
};

}  // namespace stonecutter::service
