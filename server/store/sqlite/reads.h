#pragma once

#include "service/ports/store.h"
#include "store/sqlite/connection.h"

// The queries behind Store's methods of the same names.
namespace stonecutter::store::reads {

service::Changes snapshot(Connection& database);
service::Changes changes_after(Connection& database, std::int64_t position);
std::vector<service::KeyRecord> token_keys(Connection& database);
std::optional<service::PlayerRecord> player(Connection& database, service::Id id);
std::optional<service::DeviceRecord> device(Connection& database, const std::string& secret_hash);
std::vector<service::LevelRecord> levels(Connection& database,
                                         const std::vector<service::LevelNumber>& numbers);
std::vector<service::LevelRecord> levels_by_id(Connection& database,
                                               const std::vector<std::string>& ids);
std::optional<service::ProgressRecord> progress(Connection& database, service::ProgressKey key);
std::optional<service::RunRecord> run(Connection& database, service::Id id);
std::vector<service::RunRecord> runs(Connection& database, service::ProgressKey key,
                                     service::TurnRange range);
std::vector<service::MoveRecord> moves(Connection& database, service::ProgressKey key,
                                       service::TurnRange range);

}  // namespace stonecutter::store::reads
