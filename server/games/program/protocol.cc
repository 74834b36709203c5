#include "games/program/protocol.h"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "rules/run/race_clock.h"
#include "wire/game_names.h"
#include "wire/text_file.h"

namespace stonecutter::program {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kLongestTitle = 200;
constexpr std::size_t kLongestDetail = std::size_t{4} << 10;
constexpr std::size_t kLongestPicture = std::size_t{256} << 10;
// It travels in a header over gRPC, twice, and escaped.
constexpr std::size_t kLongestRefusal = 500;
// JavaScript holds no larger whole number exactly.
constexpr int kSeedBits = 53;

// In ASCII alone, so that no program's locale or idea of a line's end can matter.
std::string as_json_string(const std::string& text) {
  return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

const Json* member(const Json& result, const char* name) {
  if (!result.is_object()) throw BadResult("is not an object");
  const auto found = result.find(name);
  return found == result.end() || found->is_null() ? nullptr : &*found;
}

template <typename T>
T needed(std::optional<T> value, const char* name) {
  if (!value) throw BadResult(fmt::format(R"(has no "{}")", name));
  return std::move(*value);
}

std::optional<std::string> text_in(const Json& result, const char* name, std::size_t longest) {
  const Json* value = member(result, name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string() || value->get_ref<const std::string&>().size() > longest)
    throw BadResult(fmt::format(R"(must have text of up to {} bytes as "{}")", longest, name));
  return value->get<std::string>();
}

std::string needed_text(const Json& result, const char* name, std::size_t longest) {
  return needed(text_in(result, name, longest), name);
}

// Rounded down.
std::optional<int> number_in(const Json& result, const char* name, int lowest, int highest) {
  const Json* value = member(result, name);
  if (value == nullptr) return std::nullopt;
  const double number = value->is_number() ? std::floor(value->get<double>()) : lowest - 1;
  if (number < lowest || number > highest)
    throw BadResult(
        fmt::format(R"(must have a number from {} to {} as "{}")", lowest, highest, name));
  return static_cast<int>(number);
}

std::vector<std::string> words_in(const Json& result, const char* name) {
  const Json* list = member(result, name);
  if (list == nullptr) return {};
  if (!list->is_array() || !std::all_of(list->begin(), list->end(), std::mem_fn(&Json::is_string)))
    throw BadResult(fmt::format(R"(must have a list of names as "{}")", name));
  return list->get<std::vector<std::string>>();
}

}  // namespace

std::string level_params(const std::string& level, const std::string* attempt) {
  return R"({"level":)" + as_json_string(level) +
         (attempt != nullptr ? R"(,"try":)" + as_json_string(*attempt) : "") + "}";
}

std::string generate_params(int difficulty, std::uint64_t seed) {
  return fmt::format(R"({{"difficulty":{},"seed":{}}})", difficulty, seed >> (64 - kSeedBits));
}

Description read_description(const Json& result) {
  const std::string name = needed_text(result, "name", kLongestTitle);
  if (const auto fault = wire::check_game_name(name))
    throw BadResult(R"(has a wrong "name": it )" + fault->problem);
  if (const auto needs = words_in(result, "needs"); !needs.empty()) {
    throw BadResult(fmt::format(R"("needs" the feature "{}", which this Stonecutter lacks)",
                                wire::excerpt(needs.front())));
  }
  const auto can = [abilities = words_in(result, "can")](std::string_view ability) {
    return std::ranges::count(abilities, ability) > 0;
  };
  return {name,
          text_in(result, "title", kLongestTitle).value_or(name),
          needed(number_in(result, "version", 1, std::numeric_limits<int>::max()), "version"),
          can("generate"),
          can("solve"),
          can("draw")};
}

std::string read_level(const Json& result) {
  return needed_text(result, "level", custom::kLongestText);
}

Judgment read_judgment(const Json& result) {
  const Json* won = member(result, "won");
  if (won == nullptr || !won->is_boolean()) throw BadResult(R"(must have true or false as "won")");
  Judgment judgment{.won = won->get<bool>()};
  // A miss earns nothing, whatever it says.
  if (judgment.won) judgment.percent = number_in(result, "percent", 1, 100).value_or(100);
  judgment.detail = text_in(result, "detail", kLongestDetail).value_or("");
  if (const auto time = number_in(result, "milliseconds", 1, rules::kLongestRace))
    judgment.milliseconds = *time;
  return judgment;
}

std::optional<Generated> read_generated(const Json& result) {
  if (result.is_null()) return std::nullopt;
  return Generated{read_level(result), needed_text(result, "solution", custom::kLongestText),
                   needed(number_in(result, "difficulty", 0, rules::kMaxDifficulty), "difficulty")};
}

std::optional<Solved> read_solved(const Json& result) {
  if (result.is_null()) return std::nullopt;
  return Solved{needed_text(result, "solution", custom::kLongestText),
                number_in(result, "difficulty", 0, rules::kMaxDifficulty)};
}

std::string read_picture(const Json& result) { return needed_text(result, "svg", kLongestPicture); }

std::string refusal_text(std::string message) {
  if (message.empty()) return "is not valid";
  if (message.size() <= kLongestRefusal) return message;
  message.resize(wire::character_boundary(message, kLongestRefusal));
  return message + "...";
}

}  // namespace stonecutter::program
