#pragma once

#include "service/ports/store.h"
#include "store/sqlite/connection.h"

namespace stonecutter::store {

// Makes one write inside an open transaction. False if its precondition fails.
bool apply(Connection& database, const service::Write& any);

}  // namespace stonecutter::store
