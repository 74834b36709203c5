#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/sql/value.h"

struct pg_result;

// Between Values and PostgreSQL's binary forms.
namespace stonecutter::store::postgres {

// A statement with its own copy of its parameters.
struct Request {
  Request(std::string_view text, Values values);

  std::string sql;  // With ?1 still in it.
  std::vector<unsigned> types;
  std::vector<std::optional<std::string>> parameters;
};

// A row of a result in binary form, which must outlive it.
class ResultRow final : public Row {
 public:
  ResultRow(const pg_result* result, int row) : result_(result), row_(row) {}

  [[nodiscard]] Value at(int column) const override;

 private:
  const pg_result* result_;
  int row_;
};

}  // namespace stonecutter::store::postgres
