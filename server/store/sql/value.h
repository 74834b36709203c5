#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "service/ports/board_id.h"
#include "service/ports/clock.h"

// Between C++ values and a statement's parameters and columns, for any database.
namespace stonecutter::store {

// Bytes, where a plain string would be text.
struct Blob {
  std::string_view bytes;
};

// A parameter. It does not own its bytes.
struct Value {
  enum class Type : std::uint8_t { kInteger, kReal, kText, kBlob };

  Type type = Type::kInteger;
  std::int64_t integer = 0;
  double real = 0;
  std::string_view bytes;
  bool null = false;
};

using Values = std::span<const Value>;

template <typename T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
Value to_value(T number) {
  return {.integer = static_cast<std::int64_t>(number)};
}
inline Value to_value(double real) { return {.type = Value::Type::kReal, .real = real}; }
inline Value to_value(std::string_view text) { return {.type = Value::Type::kText, .bytes = text}; }
inline Value to_value(Blob blob) { return {.type = Value::Type::kBlob, .bytes = blob.bytes}; }
inline Value to_value(service::Time time) { return to_value(time.time_since_epoch().count()); }
inline Value to_value(service::Day day) { return to_value(service::Time(day)); }
inline Value to_value(service::ModeId mode) { return to_value(mode.number()); }
inline Value to_value(service::BoardId board) { return to_value(board.number()); }
template <typename T>
Value to_value(const std::optional<T>& value) {
  return value ? to_value(*value) : Value{.type = to_value(T()).type, .null = true};
}

auto to_values(const auto&... parameters) {
  return std::array<Value, sizeof...(parameters)>{to_value(parameters)...};
}

// One row of a result.
class Row {
 public:
  virtual ~Row() = default;

  // Reads the next columns. Null is read as zero, except into an optional.
  void into(auto&... targets) { (read(targets), ...); }

  // Its bytes last as long as the row.
  [[nodiscard]] virtual Value at(int column) const = 0;

 private:
  Value next() { return at(column_++); }

  void read(std::string& text) { text = next().bytes; }
  void read(double& real) { real = next().real; }
  void read(service::Time& time) { time = service::Time(service::Time::duration(next().integer)); }
  void read(service::Day& day) {
    day = evidence::day_of(service::Time(service::Time::duration(next().integer)));
  }
  void read(service::ModeId& mode) { mode = service::ModeId::from_number(next().integer); }
  void read(service::BoardId& board) { board = service::BoardId::from_number(next().integer); }
  template <typename T>
  void read(T& number) {
    number = static_cast<T>(next().integer);
  }
  template <typename T>
  void read(std::optional<T>& value) {
    const bool null = at(column_).null;
    read(value.emplace());
    if (null) value.reset();
  }

  int column_ = 0;
};

}  // namespace stonecutter::store
