#pragma once

#include "store/postgres/pg_connection.h"
#include "store/sql/backend.h"

namespace stonecutter::store::postgres {

// Two round trips for the whole group, unless a precondition fails: one that locks every player and
// race concerned and makes the writes, and one that adds to the feed and commits.
//
// A commit that meets a lock on a table or a row gets its `failure`, and the rest go on without it.
void commit_group(PgConnection& connection, std::span<Backend::Commit* const> group);

}  // namespace stonecutter::store::postgres
