#include "store/sqlite/connection.h"

#include <filesystem>

#include <fmt/core.h>
#include <sqlite3.h>

#include "service/support/invariant.h"
#include "store/sqlite/page_cache.h"

namespace stonecutter::store {
namespace {

constexpr std::chrono::seconds kUsualPatience{5};

bool set_up_library() {
  // Counting its memory would take one lock, shared by all connections, for every allocation.
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  spare_page_caches_their_walk();
  return true;
}

std::string uri_of(const std::string& path, SqliteConnection::Access access) {
  std::string uri = "file://";
  for (const char byte : std::filesystem::absolute(path).string()) {
    uri += byte == '%' || byte == '?' || byte == '#' ? fmt::format("%{:02x}", byte)
                                                     : std::string(1, byte);
  }
  return access == SqliteConnection::Access::kReadAtRest ? uri + "?immutable=1" : uri;
}

// By default SQLite copies the pages that a statement changes, so as to undo it alone if it fails.
// Here a failure undoes the whole transaction.
std::string without_own_undo(std::string_view sql) {
  std::string text(sql.substr(std::min(sql.find_first_not_of(" \n"), sql.size())));
  for (const std::string_view verb : {"INSERT ", "UPDATE "}) {
    if (text.starts_with(verb)) text.insert(verb.size(), "OR FAIL ");
  }
  return text;
}

int bind(sqlite3_stmt* statement, int index, const Value& value) {
  // A null pointer would bind SQL's null instead of an empty value.
  const char* data = value.bytes.empty() ? "" : value.bytes.data();
  if (value.null) return sqlite3_bind_null(statement, index);
  switch (value.type) {
    case Value::Type::kInteger:
      return sqlite3_bind_int64(statement, index, value.integer);
    case Value::Type::kReal:
      return sqlite3_bind_double(statement, index, value.real);
    case Value::Type::kText:
      return sqlite3_bind_text64(statement, index, data, value.bytes.size(), SQLITE_STATIC,
                                 SQLITE_UTF8);
    case Value::Type::kBlob:
      break;
  }
  return sqlite3_bind_blob64(statement, index, data, value.bytes.size(), SQLITE_STATIC);
}

class SqliteRow final : public Row {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  [[nodiscard]] Value at(int column) const override {
    const int type = sqlite3_column_type(statement_, column);
    if (type == SQLITE_NULL) return {.null = true};
    if (type == SQLITE_INTEGER) return to_value(sqlite3_column_int64(statement_, column));
    if (type == SQLITE_FLOAT) return to_value(sqlite3_column_double(statement_, column));
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    const std::string_view bytes(data, data + sqlite3_column_bytes(statement_, column));
    return type == SQLITE_TEXT ? to_value(bytes) : to_value(Blob{bytes});
  }

 private:
  sqlite3_stmt* statement_;
};

}  // namespace

SqliteError::SqliteError(sqlite3* database)
    : DatabaseError(sqlite3_errmsg(database)), code_(sqlite3_errcode(database)) {}

bool SqliteError::is_damage() const { return code_ == SQLITE_CORRUPT || code_ == SQLITE_NOTADB; }

SqliteConnection::SqliteConnection(const std::string& path, Access access)
    : database_(nullptr, sqlite3_close) {
  [[maybe_unused]] static const bool once = set_up_library();
  sqlite3* opened = nullptr;
  const int mode = access == Access::kWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  const int result = sqlite3_open_v2(uri_of(path, access).c_str(), &opened,
                                     mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  if (result != SQLITE_OK) throw SqliteError(opened);
  set_patience(kUsualPatience);
}

int SqliteConnection::execute(std::string_view sql, Values parameters, const OnRow& on_row) {
  // A statement left open would pin the WAL for ever.
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared(sql),
                                                                        sqlite3_reset);
  for (int index = 1; const Value& value : parameters) {
    if (bind(statement.get(), index++, value) != SQLITE_OK) throw SqliteError(database_.get());
  }
  for (int result = 0; (result = sqlite3_step(statement.get())) != SQLITE_DONE;) {
    if (result != SQLITE_ROW) throw SqliteError(database_.get());
    if (SqliteRow row(statement.get()); on_row) on_row(row);
  }
  return sqlite3_changes(database_.get());
}

// One transaction costs less than one for each.
void SqliteConnection::execute_many(std::string_view sql, Values parameters, std::size_t width,
                                    const OnRow& on_row) {
  at_one_moment([&] {
    for (std::size_t at = 0; at < parameters.size(); at += width)
      execute(sql, parameters.subspan(at, width), on_row);
    return true;
  });
}

void SqliteConnection::run_script(const std::string& sql) {
  if (sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw SqliteError(database_.get());
  }
}

void SqliteConnection::set_patience(std::chrono::milliseconds longest) {
  sqlite3_busy_timeout(database_.get(), static_cast<int>(longest.count()));
}

auto SqliteConnection::checkpoint(Checkpoint kind) -> std::optional<LogSize> {
  constexpr std::array kModes{SQLITE_CHECKPOINT_PASSIVE, SQLITE_CHECKPOINT_RESTART,
                              SQLITE_CHECKPOINT_TRUNCATE};
  LogSize size;
  const int result =
      sqlite3_wal_checkpoint_v2(database_.get(), "main", kModes.at(static_cast<std::size_t>(kind)),
                                &size.pages, &size.copied);
  return result == SQLITE_OK ? std::optional(size) : std::nullopt;
}

void SqliteConnection::instead_of_checkpoints(std::function<void(int)> on_commit) {
  on_commit_ = std::make_unique<decltype(on_commit)>(std::move(on_commit));
  const auto call = [](void* function, sqlite3*, const char*, int pages) {
    (*static_cast<decltype(on_commit)*>(function))(pages);
    return SQLITE_OK;
  };
  sqlite3_wal_hook(database_.get(), call, on_commit_.get());
}

void SqliteConnection::keep_log_on_close() {
  sqlite3_db_config(database_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

sqlite3_file& SqliteConnection::database_file() { return file(SQLITE_FCNTL_FILE_POINTER); }

sqlite3_file& SqliteConnection::log_file() { return file(SQLITE_FCNTL_JOURNAL_POINTER); }

sqlite3_file& SqliteConnection::file(int which) {
  sqlite3_file* found = nullptr;
  sqlite3_file_control(database_.get(), "main", which, static_cast<void*>(&found));
  service::invariant(found != nullptr && found->pMethods != nullptr, "the file is open");
  return *found;
}

std::int64_t SqliteConnection::pages_in_file() {
  constexpr std::int64_t kPageSize = 4'096;
  sqlite3_file& own = database_file();
  sqlite3_int64 bytes = 0;
  own.pMethods->xFileSize(&own, &bytes);
  return bytes / kPageSize;
}

// In one step: a copy made in several would start again at each write.
void SqliteConnection::copy_from(SqliteConnection& source) {
  run_script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  sqlite3_backup* copy =
      sqlite3_backup_init(database_.get(), "main", source.database_.get(), "main");
  const bool done = copy != nullptr && sqlite3_backup_step(copy, -1) == SQLITE_DONE;
  if (sqlite3_backup_finish(copy) != SQLITE_OK || !done) throw SqliteError(database_.get());
}

sqlite3_stmt* SqliteConnection::prepared(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end())
    return found->second.get();
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v3(database_.get(), without_own_undo(sql).c_str(), -1,
                         SQLITE_PREPARE_PERSISTENT, &statement, nullptr) != SQLITE_OK) {
    throw SqliteError(database_.get());
  }
  statements_.try_emplace(std::string(sql), statement, sqlite3_finalize);
  return statement;
}

// After a full disk or an I/O error, SQLite may have rolled back by itself.
void SqliteConnection::roll_back() {
  if (sqlite3_get_autocommit(database_.get()) == 0) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

}  // namespace stonecutter::store
