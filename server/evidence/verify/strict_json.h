#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <simdjson.h>

#include "rules/fault.h"

// From parsed JSON straight into plain values. Whatever reads throws Malformed if the JSON is
// anything else.
namespace stonecutter::evidence::strict_json {

// A type of our own, so that a header can name it without the parser.
struct Value {
  simdjson::dom::element element;
};

struct Malformed {
  rules::Fault fault;
};

[[noreturn]] inline void refuse(std::string_view problem) {
  throw Malformed{{"", std::string(problem)}};
}

// It lasts until this thread's next call. The text must have passed check_lists.
inline Value parse(const std::string& text) {
  thread_local simdjson::dom::parser parser;
  Value root;
  const simdjson::error_code error = parser.parse(text).get(root.element);
  if (error == simdjson::MEMALLOC) refuse("there is not enough memory to read it");
  if (error != simdjson::SUCCESS) refuse("it is not valid JSON");
  return root;
}

template <typename T>
T as(Value value, std::string_view otherwise) {
  T found{};
  if (value.element.get(found) != simdjson::SUCCESS) refuse(otherwise);
  return found;
}

inline void read(Value value, bool& flag) { flag = as<bool>(value, "must be true or false"); }

// It lasts as long as the value.
inline void read(Value value, std::string_view& text) {
  text = as<std::string_view>(value, "must be a string");
}

inline void read(Value value, std::string& text) {
  text = as<std::string_view>(value, "must be a string");
}

inline void read(Value value, std::int32_t& number) {
  constexpr std::string_view kProblem = "must be a 32-bit integer";
  const auto wide = as<std::int64_t>(value, kProblem);
  if (!std::in_range<std::int32_t>(wide)) refuse(kProblem);
  number = static_cast<std::int32_t>(wide);
}

// The rules work in 64 bits, but are given only 32.
inline void read(Value value, rules::Int& number) {
  std::int32_t narrow = 0;
  read(value, narrow);
  number = narrow;
}

template <typename T>
void read_list(Value value, std::vector<T>& list, const auto& read_one) {
  const auto array = as<simdjson::dom::array>(value, "must be a list");
  list.reserve(array.size());
  try {
    for (const simdjson::dom::element element : array)
      read_one(Value{element}, list.emplace_back());
  } catch (const Malformed& inner) {
    throw Malformed{inner.fault.within(rules::element("", list.size() - 1))};
  }
}

// A function that reads a list into `list`, each element with `read_one(Value, T&)`.
template <typename T, typename ReadOne>
auto list_of(std::vector<T>& list, ReadOne read_one) {
  return [&list, read_one](Value value) { read_list(value, list, read_one); };
}

// An object's member, and where it goes: a variable, or a function that is given its Value. Its
// code is inlined so that each name is compared as a constant.
template <typename Target>
struct Member {
  std::string_view name;
  Target target;
  bool seen = false;

  [[gnu::always_inline]] bool take(std::string_view key, Value value) {
    if (key.size() != name.size() || std::memcmp(key.data(), name.data(), name.size()) != 0)
      return false;
    try {
      if (std::exchange(seen, true)) refuse("is given twice");
      if constexpr (std::is_invocable_v<Target, Value>) {
        target(value);
      } else {
        read(value, target);
      }
    } catch (const Malformed& inner) {
      rethrow(name, inner.fault);
    }
    return true;
  }

  [[noreturn]] static void rethrow(std::string_view parent, const rules::Fault& inner) {
    if (!inner.field.starts_with('[')) throw Malformed{inner.within(parent)};
    throw Malformed{{std::string(parent) + inner.field, inner.problem}};
  }
};

template <typename Target>
Member(std::string_view, Target&&) -> Member<Target>;

// False if the key is none of theirs.
template <typename... Targets>
[[gnu::always_inline]] inline bool read_member(std::string_view key, Value value,
                                               Member<Targets>... members) {
  return (members.take(key, value) || ...);
}

// Members may come in any order. One that is left out leaves its target as it is. Any other goes
// to `other(key, Value)`, which says whether it is known.
template <typename... Targets>
[[gnu::always_inline]] inline void read_object_or(Value value, const auto& other,
                                                  Member<Targets>... members) {
  for (const auto [key, element] : as<simdjson::dom::object>(value, "must be an object")) {
    if (!(members.take(key, Value{element}) || ...) && !other(key, Value{element}))
      refuse("has a member that is not known");
  }
}

template <typename... Targets>
[[gnu::always_inline]] inline void read_object(Value value, Member<Targets>... members) {
  read_object_or(value, [](std::string_view, Value) { return false; }, members...);
}

}  // namespace stonecutter::evidence::strict_json
