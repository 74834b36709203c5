#pragma once

#include "service/races/race.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// Reads races as they are stored, and shows them. It writes nothing, so a race that it gives may be
// past its time: see RaceUpdater::settle. Any thread may call it.
class RaceRepository {
 public:
  RaceRepository(const HandlerContext& context, RaceStore& store)
      : context_(context), store_(&store) {}

  Task<std::optional<Race>> find(Id id);
  Task<std::optional<Race>> find_by_code(std::string_view typed);

  // Stands for one that was canceled, and has been erased since.
  [[nodiscard]] Race forgotten(Id id) const;

  // As a caller sees it.
  Task<v1::Race> shown(const Race& race, Time now);
  Task<v1::RaceEvent> shown(const RaceEventRecord& record);

 private:
  [[nodiscard]] std::optional<Race> race_in(std::optional<RaceRecord> record) const;
  Task<> add_names(v1::Race& race);

  HandlerContext context_;
  RaceStore* store_;
};

}  // namespace stonecutter::service
