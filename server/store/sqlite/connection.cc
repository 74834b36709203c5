#include "store/sqlite/connection.h"

#include <filesystem>

#include <fmt/core.h>
#include <sqlite3.h>

namespace stonecutter::store {
namespace {

constexpr int kBusyMilliseconds = 5'000;

std::string uri_of(const std::string& path, Connection::Access access) {
  std::string uri = "file://";
  for (const char byte : std::filesystem::absolute(path).string()) {
    uri += byte == '%' || byte == '?' || byte == '#' ? fmt::format("%{:02x}", byte)
                                                     : std::string(1, byte);
  }
  return access == Connection::Access::kReadAtRest ? uri + "?immutable=1" : uri;
}

void check(sqlite3_stmt* statement, int result) {
  if (result != SQLITE_OK) throw SqliteError(sqlite3_db_handle(statement));
}

// A null pointer would bind SQL's null instead of an empty value.
const char* data_of(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

}  // namespace

SqliteError::SqliteError(sqlite3* database)
    : std::runtime_error(sqlite3_errmsg(database)), code_(sqlite3_errcode(database)) {}

bool SqliteError::is_damage() const { return code_ == SQLITE_CORRUPT || code_ == SQLITE_NOTADB; }

Statement::~Statement() {
  sqlite3_reset(statement_);
  sqlite3_clear_bindings(statement_);
}

void Statement::bind(std::int64_t value) {
  check(statement_, sqlite3_bind_int64(statement_, ++parameter_, value));
}

void Statement::bind(std::string_view text) {
  check(statement_, sqlite3_bind_text64(statement_, ++parameter_, data_of(text), text.size(),
                                        SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(Blob blob) {
  check(statement_, sqlite3_bind_blob64(statement_, ++parameter_, data_of(blob.bytes),
                                        blob.bytes.size(), SQLITE_STATIC));
}

bool Statement::next_row() {
  column_ = 0;
  const int result = sqlite3_step(statement_);
  if (result != SQLITE_ROW && result != SQLITE_DONE) check(statement_, result);
  return result == SQLITE_ROW;
}

std::int64_t Statement::next_integer() { return sqlite3_column_int64(statement_, column_++); }

bool Statement::next_is_null() const {
  return sqlite3_column_type(statement_, column_) == SQLITE_NULL;
}

void Statement::read(std::string& text) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
  text.assign(bytes, bytes + sqlite3_column_bytes(statement_, column_++));
}

Connection::Connection(const std::string& path, Access access) : database_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int mode = access == Access::kWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  const int result = sqlite3_open_v2(uri_of(path, access).c_str(), &opened,
                                     mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  if (result != SQLITE_OK) throw SqliteError(opened);
  sqlite3_busy_timeout(opened, kBusyMilliseconds);
}

void Connection::run_script(const std::string& sql) {
  if (sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw SqliteError(database_.get());
  }
}

sqlite3_stmt* Connection::prepared(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end())
    return found->second.get();
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v3(database_.get(), sql.data(), static_cast<int>(sql.size()),
                         SQLITE_PREPARE_PERSISTENT, &statement, nullptr) != SQLITE_OK) {
    throw SqliteError(database_.get());
  }
  statements_.try_emplace(std::string(sql), statement, sqlite3_finalize);
  return statement;
}

int Connection::rows_changed() const { return sqlite3_changes(database_.get()); }

// After a full disk or an I/O error, SQLite may have rolled back by itself.
void Connection::roll_back() {
  if (sqlite3_get_autocommit(database_.get()) == 0) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

}  // namespace stonecutter::store
