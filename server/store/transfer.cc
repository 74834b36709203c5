#include "store/transfer.h"

#include <bit>

#include <fmt/format.h>

#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "store/postgres/schema.h"
#include "store/sqlite/folder_lock.h"
#include "store/sqlite/schema.h"

namespace stonecutter::store {
namespace {

constexpr std::size_t kRowsAtOnce = 2'000;

// Of a table's rows, in any order.
struct Checksum {
  std::size_t rows = 0;
  std::uint64_t sum = 0;

  void add(Values row) {
    std::string bytes;
    for (const Value& value : row) {
      bytes +=
          evidence::to_bytes({value.null ? 1 : 0, value.integer,
                              std::bit_cast<std::int64_t>(value.real), std::ssize(value.bytes)});
      bytes += value.bytes;
    }
    ++rows;
    sum += static_cast<std::uint64_t>(evidence::word_at(evidence::sha256(bytes), 0));
  }

  friend bool operator==(const Checksum&, const Checksum&) = default;
};

class TableCopy {
 public:
  // SQLite has a few columns of its own, which link moves.
  TableCopy(postgres::PgConnection& to, std::string table, const Transfer& transfer)
      : to_(&to), table_(std::move(table)), transfer_(&transfer) {
    const auto read = [&](Row& row, std::string& name) {
      std::string type;
      row.into(name, type);
      nulls_.push_back({.type = type_named(type), .null = true});
    };
    const auto names = to.rows<std::string>(R"(
        SELECT attname::text, atttypid::regtype::text FROM pg_attribute
        WHERE attrelid = ?1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum)",
                                            read, table_);
    select_ = fmt::format("SELECT {} FROM {}", fmt::join(names, ", "), table_);
    insert_ = fmt::format("INSERT INTO {} VALUES (?1", table_);
    for (std::size_t i = 2; i <= names.size(); ++i) insert_ += fmt::format(", ?{}", i);
    insert_ += ")";
  }

  Checksum write(SqliteConnection& from) {
    Checksum checksum;
    from.execute(select_, {}, [&](Row& row) {
      std::vector<Value> values = values_of(row);
      const postgres::Request& request = unsent_.emplace_back(insert_, values);
      // PostgreSQL's text is the same but for a NUL.
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (!values[i].bytes.empty()) values[i].bytes = *request.parameters[i];
      }
      checksum.add(values);
      if (unsent_.size() == kRowsAtOnce) flush();
    });
    flush();
    return checksum;
  }

  Checksum read_back() {
    Checksum checksum;
    to_->run_script(fmt::format("DECLARE copy_of_{} CURSOR FOR {}", table_, select_));
    const std::string fetch = fmt::format("FETCH {} FROM copy_of_{}", kRowsAtOnce, table_);
    while (const int rows =
               to_->execute(fetch, {}, [&](Row& row) { checksum.add(values_of(row)); }))
      transfer_->on_progress(static_cast<std::size_t>(rows));
    return checksum;
  }

 private:
  static Value::Type type_named(const std::string& type) {
    if (type == "text") return Value::Type::kText;
    if (type == "bytea") return Value::Type::kBlob;
    return type == "double precision" ? Value::Type::kReal : Value::Type::kInteger;
  }

  [[nodiscard]] std::vector<Value> values_of(const Row& row) const {
    std::vector<Value> values = nulls_;
    for (int column = 0; Value & value : values) {
      if (const Value own = row.at(column++); !own.null) value = own;
    }
    return values;
  }

  void flush() {
    std::vector<const postgres::Request*> requests;
    requests.reserve(unsent_.size());
    for (const postgres::Request& request : unsent_) requests.push_back(&request);
    to_->run_all(requests);
    transfer_->on_progress(unsent_.size());
    unsent_.clear();
  }

  postgres::PgConnection* to_;
  std::string table_;
  const Transfer* transfer_;
  std::vector<Value> nulls_;  // One of each column's type.
  std::string select_;
  std::string insert_;
  std::vector<postgres::Request> unsent_;
};

// What is numbered from here on must follow what was copied.
void continue_numbering(SqliteConnection& from, postgres::PgConnection& to) {
  to.run("SELECT setval('orders', ?1)", from.value<std::int64_t>("SELECT value FROM next_order"));
  for (const auto& [table, column] : {std::pair("levels", "number"),
                                      {"scores", "number"},
                                      {"audit", "number"},
                                      {"race_events", "entry"}})
    to.run_script(fmt::format(
        "SELECT setval(pg_get_serial_sequence('{0}', '{1}'), max({1})) FROM {0}", table, column));
  to.run_script(R"(
      SELECT setval(pg_get_serial_sequence('moves', 'number'),
                    greatest((SELECT max(number) FROM moves), (SELECT max(number) FROM move_marks))))");
}

}  // namespace

std::vector<CopiedTable> copy_to_postgres(const Transfer& transfer) {
  const auto file = transfer.folder / kDatabaseFile;
  if (!std::filesystem::exists(file))
    throw std::runtime_error("there is no database at " + file.string());
  const FolderLock lock(transfer.folder);
  SqliteConnection from = open_database(file, sqlite_migrations());
  postgres::PgConnection to = postgres::open_database(transfer.url, postgres_migrations());
  // The feed is only for views in memory, which start again from a snapshot.
  const auto tables = from.values<std::string>(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('changes', "
      "'sqlite_sequence')");
  std::size_t total = 0;
  for (const std::string& table : tables)
    total += 2 * from.value<std::size_t>("SELECT count(*) FROM " + table);

  return to.transaction("BEGIN", [&] {
    to.run_script(fmt::format("LOCK TABLE {}", fmt::join(tables, ", ")));
    for (const std::string& table : tables) {
      if (!to.values<int>("SELECT 1 FROM " + table + " LIMIT 1").empty())
        throw std::runtime_error(
            "the PostgreSQL database is not empty: a server has used it. Create another");
    }
    transfer.on_total(total);
    std::vector<CopiedTable> copied;
    for (const std::string& table : tables) {
      TableCopy copy(to, table, transfer);
      const Checksum written = copy.write(from);
      if (copy.read_back() != written)
        throw std::runtime_error("the copy of " + table + " differs from it; nothing was kept");
      copied.push_back({table, written.rows});
    }
    continue_numbering(from, to);
    if (!transfer.admin_token.empty()) postgres::ensure_admin_token(to, transfer.admin_token);
    return copied;
  });
}

}  // namespace stonecutter::store
