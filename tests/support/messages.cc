#include "support/messages.h"

#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

namespace stonecutter {

std::ostream& operator<<(std::ostream& out, const Error& error) {
  return out << v1::Code_Name(error.code) << " " << error.reason << ": " << error.message;
}

namespace test {

void parse_into(const std::string& json, google::protobuf::Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage(json, &message);
  if (!status.ok()) throw std::runtime_error(status.ToString() + " in " + json);
}

v1::Move skip() { return parse<v1::Move>(R"({"skip": {}})"); }
v1::Move robot() { return parse<v1::Move>(R"({"robot": {}})"); }
v1::Move resign() { return parse<v1::Move>(R"({"resign": {}})"); }

v1::Move miss(v1::Game game) {
  return parse<v1::Move>(game == v1::GAME_BIRDS ? R"({"shot": {"vx": -5000}})" : R"({"cuts": {}})");
}

v1::Level easy_level(v1::Game game, int variant) {
  constexpr const char* kBirds =
      R"({{"birds": {{"birds": [{{"x": {0}, "y": 480000}}, {{"x": {0}, "y": 570000}}]}}}})";
  constexpr const char* kShapes = R"({{"shapes": {{
      "start": [{{"x": 0}}, {{"x": 40000}}, {{"x": 40000, "y": {0}}}, {{"y": {0}}}],
      "goal": [{{"x": 0}}, {{"x": 26000}}, {{"x": 26000, "y": {0}}}, {{"y": {0}}}]}}}})";
  return parse<v1::Level>(game == v1::GAME_BIRDS ? fmt::format(kBirds, 200'000 + (100 * variant))
                                                 : fmt::format(kShapes, 30'000 + (2 * variant)));
}

}  // namespace test
}  // namespace stonecutter
