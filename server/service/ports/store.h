#pragma once

#include "service/ports/feed_store.h"
#include "service/ports/move_log_store.h"
#include "service/ports/retention_store.h"
#include "service/ports/store_upkeep.h"

namespace stonecutter::service {

// All durable state. A handler is given only the subjects that it reads, and writes through the
// Feed. Any thread may call it, and no call blocks that thread. A back end that cannot be reached
// throws a Refusal; after a commit, that leaves the outcome unknown.
class Store : public AuditStore,
              public BoardStore,
              public CarryOverStore,
              public FeedStore,
              public LearningStore,
              public LevelStore,
              public MoveLogStore,
              public PlayStore,
              public PlayerStore,
              public RaceStore,
              public RetentionStore,
              public RulesStore,
              public StoreUpkeep {};

}  // namespace stonecutter::service
