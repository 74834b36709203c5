#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

// Reading JSON from outside, where any member may be missing or of another type.
namespace stonecutter::evidence {

using Json = nlohmann::json;

// An empty object if the text is not one. Nesting is bounded, since copying a value recurses.
inline Json object_in(std::string_view text) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < 8; };
  Json parsed = Json::parse(text, shallow, false);
  return parsed.is_object() ? std::move(parsed) : Json::object();
}

inline std::string text_in(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

inline std::optional<std::int64_t> number_in(const Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end() || !found->is_number() || std::abs(found->get<double>()) > 1e15)
    return std::nullopt;
  return found->get<std::int64_t>();
}

}  // namespace stonecutter::evidence
