#pragma once

#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "store/sql/dialect.h"
#include "store/sql/value.h"

namespace stonecutter::store {

// The database could not do as it was asked. Its text is for the operator.
class DatabaseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One connection to either database, for one thread at a time. Parameters are written ?1, ?2 and so
// on, and statements stay prepared. Every failure is a DatabaseError.
class SqlConnection {
 public:
  using OnRow = std::function<void(Row&)>;

  virtual ~SqlConnection() = default;

  [[nodiscard]] virtual const Dialect& dialect() const = 0;

  // Returns the number of rows changed.
  virtual int execute(std::string_view sql, Values parameters, const OnRow& on_row) = 0;
  // Runs the statement for each `width` parameters in turn, without waiting in between.
  virtual void execute_many(std::string_view sql, Values parameters, std::size_t width,
                            const OnRow& on_row) = 0;
  // Any number of statements, not kept prepared.
  virtual void run_script(const std::string& sql) = 0;

  int run(std::string_view sql, const auto&... parameters) {
    return execute(sql, to_values(parameters...), nullptr);
  }

  // `read(Row&, T&)` fills one T from each row of the result.
  template <typename T>
  std::vector<T> rows(std::string_view sql, const auto& read, const auto&... parameters) {
    std::vector<T> result;
    execute(sql, to_values(parameters...), [&](Row& row) { read(row, result.emplace_back()); });
    return result;
  }

  // The rows that `sql` finds with each key as its one parameter.
  template <typename T>
  std::vector<T> rows_for_each(std::string_view sql, const auto& read, const auto& keys) {
    std::vector<Value> parameters;
    parameters.reserve(keys.size());
    for (const auto& key : keys) parameters.push_back(to_value(key));
    std::vector<T> result;
    execute_many(sql, parameters, 1, [&](Row& row) { read(row, result.emplace_back()); });
    return result;
  }

  // The first column of each row.
  template <typename T>
  std::vector<T> values(std::string_view sql, const auto&... parameters) {
    return rows<T>(sql, [](Row& row, T& target) { row.into(target); }, parameters...);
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

  auto at_one_moment(const auto& work) { return transaction(dialect().begin_snapshot, work); }

 protected:
  // Never throws.
  virtual void roll_back() = 0;
};

}  // namespace stonecutter::store
