#pragma once

#include "service/ports/writes.h"
#include "store/sqlite/columns.h"
#include "store/sqlite/connection.h"

// Each makes one write inside an open transaction, and returns false if its precondition fails.
namespace stonecutter::store::writes {

bool write(Connection& database, const service::AddKey& add);
bool write(Connection& database, const service::AddPlayer& add);
bool write(Connection& database, const service::AddDevice& add);
bool write(Connection& database, const service::SetLinkCode& set);
bool write(Connection& database, const service::UseLinkCode& use);
bool write(Connection& database, const service::RenamePlayer& rename);
bool write(Connection& database, const service::SignOut& sign_out);
bool write(Connection& database, const service::SetBanned& set);
bool write(Connection& database, const service::ErasePlayer& erase);
bool write(Connection& database, const service::AddAudit& add);

bool write(Connection& database, const service::AddLevel& add);
bool write(Connection& database, const service::SetRetired& set);
bool write(Connection& database, const service::StartProgress& start);
bool write(Connection& database, const service::AdvanceProgress& advance);
bool write(Connection& database, const service::RecordMove& record);
bool write(Connection& database, const service::SaveRun& save);
bool write(Connection& database, const service::SaveScore& save);
bool write(Connection& database, const service::FlagRun& flag);
bool write(Connection& database, const service::SetRunStatus& set);

// Returns its position in the feed.
inline std::int64_t record_change(Connection& database, Changed kind, std::int64_t subject) {
  database.run("INSERT INTO changes (kind, subject) VALUES (?, ?)", kind, subject);
  return database.value<std::int64_t>("SELECT last_insert_rowid()");
}

// Records a change if the write held, and passes that on.
inline bool noted(Connection& database, Changed kind, std::int64_t subject, bool held) {
  if (held) record_change(database, kind, subject);
  return held;
}

}  // namespace stonecutter::store::writes
