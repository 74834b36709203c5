#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "service/ports/clock.h"

struct sqlite3;
struct sqlite3_stmt;

namespace stonecutter::store {

class SqliteError : public std::runtime_error {
 public:
  explicit SqliteError(sqlite3* database);

  // The file is damaged or no database, as opposed to out of reach.
  [[nodiscard]] bool is_damage() const;

 private:
  int code_;
};

// Bytes, where a plain string would be bound as text.
struct Blob {
  std::string_view bytes;
};

// A prepared statement in use. It is reset when it goes: one left open would pin the WAL for ever.
class Statement {
 public:
  explicit Statement(sqlite3_stmt* statement) : statement_(statement) {}
  ~Statement();
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;

  // Binds the next parameter. Text and blobs are not copied.
  void bind(std::int64_t value);
  void bind(std::string_view text);
  void bind(Blob blob);
  void bind(service::Time time) { bind(time.time_since_epoch().count()); }
  void bind(service::Day day) { bind(service::Time(day)); }
  void bind(evidence::BoardId board) { bind(board.number()); }
  template <typename Enum>
    requires std::is_enum_v<Enum>
  void bind(Enum value) {
    bind(static_cast<std::int64_t>(value));
  }
  template <typename T>
  void bind(const std::optional<T>& value) {
    if (value) {
      bind(*value);
    } else {
      ++parameter_;  // It is null until bound.
    }
  }

  bool next_row();

  // Reads the row's next columns. Null is read as zero, except into an optional.
  void into(auto&... targets) { (read(targets), ...); }

 private:
  std::int64_t next_integer();
  [[nodiscard]] bool next_is_null() const;

  void read(std::string& text);
  void read(service::Time& time) { time = service::Time(service::Time::duration(next_integer())); }
  void read(service::Day& day) {
    day = evidence::day_of(service::Time(service::Time::duration(next_integer())));
  }
  void read(evidence::BoardId& board) { board = evidence::BoardId::from_number(next_integer()); }
  template <typename T>
  void read(T& number) {
    number = static_cast<T>(next_integer());
  }
  template <typename T>
  void read(std::optional<T>& value) {
    const bool null = next_is_null();
    read(value.emplace());
    if (null) value.reset();
  }

  sqlite3_stmt* statement_;
  int parameter_ = 0;
  int column_ = 0;
};

// One connection, for one thread at a time. Every failure is a SqliteError.
class Connection {
 public:
  enum class Access : std::uint8_t {
    kWrite,
    kRead,
    kReadAtRest,  // Nothing else has the file open and there is no WAL, so none is created.
  };

  Connection(const std::string& path, Access access);

  // Any number of statements, not kept prepared.
  void run_script(const std::string& sql);

  // Returns the number of rows changed.
  int run(std::string_view sql, const auto&... parameters) {
    Statement statement(prepared(sql));
    (statement.bind(parameters), ...);
    statement.next_row();
    return rows_changed();
  }

  // `read(Statement&, Row&)` fills one Row from each row of the result.
  template <typename Row>
  std::vector<Row> rows(std::string_view sql, const auto& read, const auto&... parameters) {
    Statement statement(prepared(sql));
    (statement.bind(parameters), ...);
    std::vector<Row> result;
    while (statement.next_row()) read(statement, result.emplace_back());
    return result;
  }

  // The first column of each row.
  template <typename T>
  std::vector<T> values(std::string_view sql, const auto&... parameters) {
    return rows<T>(sql, [](Statement& row, T& target) { row.into(target); }, parameters...);
  }

  // That of the first row, which must exist.
  template <typename T>
  T value(std::string_view sql, const auto&... parameters) {
    return values<T>(sql, parameters...).at(0);
  }

  // Whatever `work` does is committed together, or rolled back if it throws.
  auto transaction(std::string_view begin, const auto& work) {
    run(begin);
    try {
      auto result = work();
      run("COMMIT");
      return result;
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  sqlite3_stmt* prepared(std::string_view sql);
  [[nodiscard]] int rows_changed() const;
  void roll_back();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>>
      statements_;
};

}  // namespace stonecutter::store
