#include "store/postgres/request.h"

#include <bit>

#include <libpq-fe.h>

#include "evidence/encoding.h"

namespace stonecutter::store::postgres {
namespace {

// From pg_type. They never change.
constexpr Oid kBytea = 17;
constexpr Oid kInt8 = 20;
constexpr Oid kInt2 = 21;
constexpr Oid kInt4 = 23;
constexpr Oid kBool = 16;
constexpr Oid kText = 25;
constexpr Oid kFloat8 = 701;

// PostgreSQL's text cannot hold a NUL, and a caller who sends one must not fail the whole group.
std::string without_nul(std::string_view text) {
  std::string clean(text);
  for (std::size_t at = 0; (at = clean.find('\0', at)) != std::string::npos;)
    clean.replace(at, 1, "\uFFFD");
  return clean;
}

std::pair<Oid, std::string> encoded(const Value& value) {
  switch (value.type) {
    case Value::Type::kInteger:
      return {kInt8, evidence::to_bytes({value.integer})};
    case Value::Type::kReal:
      return {kFloat8, evidence::to_bytes({std::bit_cast<std::int64_t>(value.real)})};
    case Value::Type::kText:
      return {kText, without_nul(value.bytes)};
    case Value::Type::kBlob:
      break;
  }
  return {kBytea, std::string(value.bytes)};
}

// Of any width, most significant byte first.
std::int64_t integer_in(std::string_view bytes) {
  std::uint64_t bits = (bytes.front() & 0x80) != 0 ? ~std::uint64_t{0} : 0;
  for (const char byte : bytes) bits = (bits << 8) | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(bits);
}

}  // namespace

Request::Request(std::string_view text, Values values) : sql(text) {
  types.reserve(values.size());
  parameters.reserve(values.size());
  for (const Value& value : values) {
    auto [type, bytes] = encoded(value);
    types.push_back(type);
    parameters.push_back(value.null ? std::nullopt : std::optional(std::move(bytes)));
  }
}

Value ResultRow::at(int column) const {
  if (PQgetisnull(result_, row_, column) != 0) return {.null = true};
  const std::string_view bytes(PQgetvalue(result_, row_, column),
                               static_cast<std::size_t>(PQgetlength(result_, row_, column)));
  switch (PQftype(result_, column)) {
    case kBool:
    case kInt2:
    case kInt4:
    case kInt8:
      return to_value(integer_in(bytes));
    case kFloat8:
      return to_value(std::bit_cast<double>(integer_in(bytes)));
    case kBytea:
      return to_value(Blob{bytes});
    default:
      return to_value(bytes);
  }
}

}  // namespace stonecutter::store::postgres
