// Level files and requests: what is accepted reads back the same, and a complaint is sound text.
#include <google/protobuf/util/message_differencer.h>

#include "fuzz/complaints.h"
#include "fuzz/targets.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "stonecutter/v1/leaderboard_service.pb.h"
#include "stonecutter/v1/level_service.pb.h"
#include "stonecutter/v1/play_service.pb.h"
#include "stonecutter/v1/player_service.pb.h"
#include "stonecutter/v1/race_service.pb.h"
#include "support/built_in_codecs.h"
#include "wire/codec/binary.h"
#include "wire/codec/json.h"
#include "wire/codec/level_file.h"

namespace stonecutter::fuzz {
namespace {

using google::protobuf::Message;

constexpr const char* kBirdsLevel =
    R"({"birds": {"birds": [{"x": 900000, "y": 600000, "speed": -800, "left": 700000,)"
    R"( "right": 1200000}, {"x": 5e5, "y": "700000"}]}, "grade": "GRADE_EASY",)"
    R"( "solution": {"shot": {"releaseTick": 1, "vx": 8000, "vy": 9000}}})";
constexpr const char* kShapesLevel =
    R"({"shapes": {"start": [{}, {"x": 9000}, {"x": 9000, "y": 9000}, {"y": 9000}],)"
    R"( "goal": [{}, {"x": 9000}, {"y": 9000}], "par": 1, "rotate": true}})";

void check_round_trip(const Message& message) {
  const std::unique_ptr<Message> again(message.New());
  must_hold(!wire::read_json(wire::to_json(message), *again));
  must_hold(google::protobuf::util::MessageDifferencer::Equals(message, *again));
}

bool read_levels(std::string_view input) {
  const auto levels = wire::read_level_file("file", std::string(input));
  if (!levels) {
    check_complaint(levels.error());
    return false;
  }
  for (const auto& [level, place] : *levels) {
    check_round_trip(level);
    if (const auto puzzle = test::puzzle_from(level); !puzzle)
      check_complaint(puzzle.error().describe());
  }
  return true;
}

Inputs level_seeds() {
  const std::string birds = kBirdsLevel;
  std::string utf16 = "\xff\xfe";
  for (const char letter : birds) utf16 += {letter, '\0'};
  return {birds + "\r\n" + kShapesLevel + "\n", utf16,
          "\xEF\xBB\xBF// a pack\n[" + birds + ", /* and */ " + kShapesLevel + ",]"};
}

// Those that between them have every kind of field that any request has.
std::vector<std::pair<const Message*, std::string>> sample_requests() {
  const std::string level = kShapesLevel;
  return {
      {&v1::SignInRequest::default_instance(),
       R"({"deviceSecret": "0123456789abcdef", "display_name": "\u00c5\ud83d\ude00", "existingOnly": true})"},
      {&v1::SubmitMoveRequest::default_instance(),
       R"({"game": "GAME_BIRDS", "mode": 1, "turn": 7, "move": {"skip": {}}})"},
      {&v1::CheckMoveRequest::default_instance(),
       R"({"level": )" + level + R"(, "move": {"cuts": {"lines": [{"a": {"y": 5}, "b": null}]}}})"},
      {&v1::FindLevelsRequest::default_instance(), R"({"game": 2, "pageSize": 10})"},
      {&v1::ListEntriesRequest::default_instance(), R"({"board": "birds.weekly"})"},
      {&v1::CreateRaceRequest::default_instance(), R"({"game": "GAME_SHAPES"})"},
      {&v1::ImportLevelsRequest::default_instance(),
       R"({"levels": [)" + level + "," + kBirdsLevel + "]}"}};
}

// The first byte chooses the message and, by being odd, binary.
bool read_request(std::string_view input) {
  static const auto samples = sample_requests();
  if (input.empty()) return false;
  const auto choice = static_cast<unsigned char>(input.front());
  input.remove_prefix(1);
  const std::unique_ptr<Message> message(samples[(choice / 2U) % samples.size()].first->New());
  rules::Check fault;
  if (choice % 2 != 0) {
    fault = wire::read_binary(input, *message);
  } else if (auto wrong = wire::read_json(input, *message)) {
    must_hold(wrong->offset <= input.size());
    fault = wrong->fault;
  }
  if (choice % 2 == 0) {
    const std::unique_ptr<Message> quickly(message->New());
    must_hold(wire::read_json_request(input, *quickly).has_value() == fault.has_value());
    must_hold(fault || wire::to_json(*quickly) == wire::to_json(*message));
  }
  fault ? check_complaint(fault->describe()) : check_round_trip(*message);
  return !fault;
}

Inputs request_seeds() {
  Inputs seeds;
  for (const auto& [prototype, json] : sample_requests()) {
    const std::unique_ptr<Message> message(prototype->New());
    must_hold(!wire::read_json(json, *message));
    for (const std::string& body : {json, message->SerializeAsString()})
      seeds.push_back(static_cast<char>(seeds.size()) + body);
  }
  return seeds;
}

}  // namespace

Target level_file() { return {read_levels, level_seeds}; }
Target request_body() { return {read_request, request_seeds}; }

}  // namespace stonecutter::fuzz
