#include <gtest/gtest.h>

#include "evidence/level_id.h"
#include "games/birds/rules/constants.h"
#include "games/shapes/rules/constants.h"
#include "support/built_in_codecs.h"
#include "support/messages.h"
#include "support/repeated.h"
#include "wire/codec/binary.h"
#include "wire/codec/json.h"
#include "wire/codec/level_file.h"
#include "wire/codec/list_limits.h"

namespace stonecutter::wire {
namespace {

using namespace std::string_literals;
using test::parse;
using test::parse_into;
using test::repeated;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// Both readers must agree.
std::string json_fault(const std::string& text) {
  v1::SubmitMoveRequest request;
  v1::SubmitMoveRequest quickly;
  const auto fault = read_json(text, request).value_or(JsonFault{}).fault.describe();
  EXPECT_EQ(read_json_request(text, quickly).value_or(rules::Fault{}).describe(), fault);
  EXPECT_SAME(quickly, request);
  return fault;
}

std::string binary_fault(const std::string& bytes) {
  v1::SubmitMoveRequest request;
  return read_binary(bytes, request).value_or(rules::Fault{}).describe();
}

constexpr const char* kLevel =
    R"({"birds":{"birds":[{"x":900000,"y":600000},{"x":500000,"y":700000}]},"solution":{"shot":{"releaseTick":5}}})";

std::string changed(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

// The ASCII text with each byte widened to `pattern`, in which ? stands for the byte.
std::string widened(const std::string& text, const std::string& pattern) {
  std::string wide;
  for (const char byte : text) wide += changed(pattern, "?", {byte});
  return wide;
}

std::string file_fault(const std::string& text) {
  const auto levels = read_level_file("pack.json", text);
  return levels ? "" : levels.error();
}

// An import as both readers see it. They must agree.
std::string import_fault(const v1::ImportLevelsRequest& request) {
  v1::ImportLevelsRequest from_binary;
  v1::ImportLevelsRequest from_json;
  const std::string bytes = request.SerializeAsString();
  const auto fault = read_binary(bytes, from_binary).value_or(rules::Fault{}).describe();
  EXPECT_EQ(read_json(to_json(request), from_json).value_or(JsonFault{}).fault.describe(), fault);
  // Nothing is kept of what is refused.
  for (const auto* read : {&from_binary, &from_json})
    EXPECT_TRUE(read->SerializeAsString() == (fault.empty() ? bytes : ""));
  return fault;
}

v1::ImportLevelsRequest import_of(std::size_t count, const std::string& level) {
  v1::ImportLevelsRequest request;
  const auto one = parse<v1::Level>(level);
  for (std::size_t i = 0; i < count; ++i) *request.add_levels() = one;
  return request;
}

std::string empty_items(std::size_t count) { return "[" + repeated("{},", count - 1) + "{}]"; }

TEST(Json, ReadsWhatProtobufsOwnReaderDoes) {
  const std::string text =
      R"({"game": 2, "mode": "MODE_ENDLESS", "turn": "7", "move": {"skip": null,
      "cuts": {"lines": [{"a": {"x": -1e3}, "b": {"\u0079": 5.0}}, {}], "scale": null}}})";
  v1::SubmitMoveRequest request;
  ASSERT_FALSE(read_json("\xEF\xBB\xBF" + text + "\r\n", request));
  EXPECT_SAME(request, parse<v1::SubmitMoveRequest>(text));
  for (const std::string& form : {text, "\xEF\xBB\xBF" + text, text + std::string(5'000, ' ')})
    EXPECT_EQ(json_fault(form), "");
}

TEST(Json, NamesTheFieldAtFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"move": {"shot": {"vyy": 1}}})",
       "move.shot.vyy: unknown field; Shot has releaseTick, vx, vy"},
      {R"({"move": {"shot": {"releaseTick": 1, "release_tick": 2}}})",
       "move.shot.releaseTick: is given twice"},
      {R"({"move": {"skip": {}, "robot": {}}})", "move.robot: cannot be given with skip"},
      {R"({"move": {"cuts": {"lines": [{}, {"a": {"x": 1.5}}]}}})",
       "move.cuts.lines[1].a.x: must be a whole"},
      {R"({"move": {"cuts": {"lines": [null]}}})",
       "move.cuts.lines[0]: must be an object, not null"},
      {R"({"move": {"cuts": {"lines": {}}}})", "move.cuts.lines: must be an array"},
      {R"({"move": {"cuts": {"lines": )" + std::string(9'999, '['),
       "move.cuts.lines[0]: must be an object"},
      {R"({"move": 3})", "move: must be an object"},
      {R"({"turn": {}})", "turn: must be a whole"},
      {R"({"turn": 2147483648})", "turn: must be a whole"},
      {R"({"turn": "nan"})", "turn: must be a whole"},
      {R"({"turn": true})", "turn: must be a whole"},
      {R"({"turn": "1.000"})", "turn: is ambiguous"},
      {R"({"game": "BIRDS"})", "game: must be one of: GAME_BIRDS, GAME_SHAPES"},
      {R"({"game": 9})", "game: must be one of"},
      {"[]", "the JSON must be an object"},
      {"null", "the JSON must be an object"},
      {R"({"turn": 1,})", "not valid JSON"},
      {R"({"turn": 1} {})", "not valid JSON"},
      {R"({"turn": 1)", "not valid JSON"},
      {"{\"game\": \"\xff\"}", "not valid JSON"}};
  for (const auto& [text, fault] : cases) EXPECT_THAT(json_fault(text), StartsWith(fault));
}

TEST(Json, ErrorsEchoNoValueAndNoRawByte) {
  EXPECT_THAT(json_fault(R"({"turn": "my-secret"})"), Not(HasSubstr("my-secret")));
  EXPECT_THAT(json_fault(R"({"a\r\n\u00e9)" + std::string(999, 'b') + R"(": 1})"),
              StartsWith("a????" + std::string(43, 'b') + "...: unknown field"));
}

TEST(Binary, RefusesWhatProtobufWouldSkip) {
  EXPECT_EQ(binary_fault("\x08\x01\x18\x07"), "");
  EXPECT_EQ(binary_fault("\x08\x09"), "game: 9 is not a value of Game");
  EXPECT_THAT(binary_fault("\x22\x04\x0a\x02\x48\x01"),
              StartsWith("move.shot: field number 9 of Shot"));
  EXPECT_THAT(binary_fault("\x22\x06\x12\x04\x0a\x02\x48\x01"),
              StartsWith("move.cuts.lines[0]: field"));
  EXPECT_THAT(binary_fault("\x22\x7f"), StartsWith("not a binary SubmitMoveRequest"));
}

static_assert(kLongestInnerList >=
              std::max({shapes::kMaxLevelVertices + 1, shapes::kMaxCuts, birds::kMaxBirds}));

TEST(ListLimits, AnImportTakes20000LevelsAndNoMore) {
  EXPECT_EQ(import_fault(import_of(20'000, R"({"id": "ab"})")), "");
  EXPECT_EQ(import_fault(import_of(20'001, R"({"id": "ab"})")),
            "levels: is longer than the limit of 20000 items");
}

TEST(ListLimits, InnerListsAreCountedTogetherAndTheFirstThatIsTooLongIsNamed) {
  const auto with_goal = [](std::size_t points) {
    return R"({"shapes": {"goal": )" + empty_items(points) + "}}";
  };
  EXPECT_EQ(import_fault(import_of(600, with_goal(65))), "");
  EXPECT_THAT(import_fault(import_of(600, with_goal(130))),
              StartsWith("levels[0].shapes.goal: is longer than the limit of 65 items"));
  EXPECT_THAT(import_fault(import_of(1, R"({"birds": {"birds": )" + empty_items(40'000) + "}}")),
              StartsWith("levels[0].birds.birds: is longer than the limit of 65 items"));
  // A solution that is too long is only passed over.
  auto request = import_of(600, with_goal(65));
  parse_into(R"({"cuts": {"lines": )" + empty_items(9'000) + "}}",
             *request.mutable_levels(7)->mutable_solution());
  EXPECT_EQ(import_fault(request), "");
}

TEST(ListLimits, BinaryHidesNothingInMergedOrUnknownFields) {
  const auto fault_in = [](const std::string& bytes) {
    v1::Level level;
    const auto fault = read_binary(bytes, level).value_or(rules::Fault{}).describe();
    EXPECT_EQ(level.ByteSizeLong(), 0);
    return fault;
  };
  const std::string point = parse<v1::Level>(R"({"shapes": {"start": [{}]}})").SerializeAsString();
  EXPECT_THAT(fault_in(repeated(point, 40'000)), StartsWith("shapes.start: is longer"));
  EXPECT_THAT(fault_in(repeated("\x78\x01", 40'000)), StartsWith("field number 15 of Level"));
  EXPECT_THAT(fault_in(repeated("\x32\x04\x0a\x02\x78\x01", 40'000)),
              StartsWith("shapes.start[0]: field number 15 of Point"));
  // A known field, as a group.
  EXPECT_THAT(fault_in(repeated("\x0b\x0c", 40'000)), StartsWith("field number 1 of Level"));
  for (const std::string& end : {"\x0a\x7f"s, "\x32"s, "\0"s})
    EXPECT_THAT(fault_in(repeated(point, 20'000) + end), StartsWith("not a binary Level"));
}

TEST(LevelFile, IsRefusedAtItsLimitsBeforeAnyLevelIsTaken) {
  const auto fault_of = [](const std::string& rest) {
    return for_each_filed_level("pack.json", kLevel + ("\n" + rest),
                                [](const FiledLevel&) {
                                  ADD_FAILURE();
                                  return false;
                                })
        .value_or("");
  };
  EXPECT_THAT(fault_of(repeated("{}", 1'000'000)), HasSubstr("limit of 1,000,000 levels"));
  EXPECT_THAT(fault_of(repeated("{" + repeated("{}", 999) + "}", 16'000)),
              HasSubstr("limit of 16,000,000 JSON objects"));
  const std::string space(std::size_t{16} << 20, ' ');
  EXPECT_EQ(fault_of("{" + space + "}"),
            "pack.json:2: level 2: is larger than the limit of 16 MiB");
  EXPECT_THAT(fault_of("{\n{}" + space + "{}"), StartsWith("pack.json:3: level 2: not valid JSON"));
}

TEST(LevelFile, LooksOnlyOnceForTheEndOfAComment) {
  EXPECT_THAT(file_fault(repeated("/* ", 3'000'000)), HasSubstr("expected a level"));
}

TEST(LevelFile, ReadsTheSameHoweverItIsSaved) {
  const std::string one = kLevel;
  const std::string lines = one + "\n" + one + "\n";
  const std::string pretty = changed(changed(lines, ",", ",\n  "), "{", "{\n\t");
  const std::vector<std::string> files{
      lines,
      pretty,
      "[" + one + "," + one + "]",
      "[\n" + one + ",\n" + one + ",\n]\n\x1a",
      "\n\n" + one + ",\n\n\n" + one,
      "\xEF\xBB\xBF" + one + "\n\xEF\xBB\xBF" + one,
      changed(pretty, "\n", "\r\n"),
      "// a pack\r" + changed(pretty, "\n", "\r"),
      changed(pretty, " ", "\xC2\xA0"),
      "\xFF\xFE" + widened(pretty, "?\0"s),
      "\xFE\xFF" + widened(pretty, "\0?"s),
      widened(pretty, "?\0"s),
      "\xFF\xFE\0\0"s + widened(pretty, "?\0\0\0"s),
      "# caf\xE9's \"pack {\n" + changed(pretty, "\n", " // } \" \n/* [\n */"),
      changed(changed(lines, "}]", "},]"), "5}", "5,}"),
      changed(lines, "releaseTick", "release_tick"),
      changed(changed(lines, "900000", "\"900000\""), "600000", "6e5"),
      changed(changed(lines, ":5}", ":\"5.0\"}"), "700000", "700000.0")};
  for (const std::string& file : files) {
    const auto levels = read_level_file("pack.json", file);
    ASSERT_TRUE(levels) << levels.error();
    ASSERT_EQ(levels->size(), 2) << file;
    for (const FiledLevel& filed : *levels) EXPECT_SAME(filed.level, parse<v1::Level>(one));
  }
}

TEST(LevelFile, LeavesCommentMarksInStringsAlone) {
  EXPECT_EQ(read_level_file("", R"({"id": "a//b#c\"}/*"})").value().at(0).level.id(),
            "a//b#c\"}/*");
}

TEST(LevelFile, NamesTheFileTheLineAndTheLevel) {
  const std::string one = kLevel;
  EXPECT_EQ(read_level_file("pack.json", "\n" + one + "\r\n\r\n" + one).value().at(1).place,
            "pack.json:4: level 2");
  EXPECT_THAT(file_fault(one + "\n" + changed(one, "\"y\":7", "\n\"why\":7")),
              StartsWith("pack.json:3: level 2: birds.birds[1].why: unknown field"));
  EXPECT_THAT(file_fault(changed(one, "900000", "\"900,000\"")),
              HasSubstr("birds[0].x: is ambiguous"));
  EXPECT_THAT(file_fault(one + "\n" + one.substr(0, 40)),
              StartsWith("pack.json:2: level 2: not valid JSON"));
  EXPECT_THAT(file_fault(changed(one, "900000", "null")), HasSubstr("birds[0].x: must be a whole"));
  EXPECT_THAT(file_fault(changed(one, "900000", "NaN")), HasSubstr("syntax error at \"NaN,"));
  EXPECT_THAT(file_fault("[" + one + ","), HasSubstr("cut short"));
  EXPECT_THAT(file_fault("x,y\n1,2"), StartsWith("pack.json:1: expected a level"));
  EXPECT_THAT(file_fault(one + "/* open"), HasSubstr("expected a level"));
  EXPECT_THAT(file_fault("\xFF\xFE{\0\0\xD8"s), HasSubstr("save it as UTF-8"));
  for (const char* empty : {"", " // nothing\n", "[]"})
    EXPECT_EQ(file_fault(empty), "pack.json: holds no level");
}

TEST(GameCodec, RefusesAnotherGamesTryByItsField) {
  EXPECT_EQ(shapes::Room::codec().try_from(test::miss(v1::GAME_BIRDS)).error().field, "shot");
  EXPECT_EQ(birds::Room::codec().move_from(test::miss(v1::GAME_SHAPES)).error().field, "cuts");
}

TEST(LevelId, IsTheDocumentedHashOfTheTidyGeometry) {
  const auto id_of = [](const v1::Level& level) {
    return evidence::level_id(test::puzzle_from(level).value());
  };
  EXPECT_EQ(id_of(parse<v1::Level>(kLevel)), "392d57e40dca4dda2224c30f1f098a85");

  v1::Level level = test::easy_level(v1::GAME_SHAPES, 0);
  const std::string id = id_of(level);
  level.set_difficulty(500);
  level.mutable_shapes()->set_par(3);
  std::ranges::reverse(*level.mutable_shapes()->mutable_start());
  EXPECT_EQ(id_of(level), id);
  level.mutable_shapes()->set_rotate(true);
  EXPECT_NE(id_of(level), id);
}

TEST(Base64, TakesOnlyTheOneSpelling) {
  EXPECT_EQ(evidence::to_base64url("\xfb\xff"), "-_8");
  EXPECT_EQ(evidence::to_base64("\xfb\xff"), "+/8");
  EXPECT_EQ(evidence::from_base64url("-_8="), "\xfb\xff");
  EXPECT_EQ(evidence::from_base64url(""), "");
  for (const char* wrong : {"-_9", "+/8", "A", "AA A", "!!!!"})
    EXPECT_FALSE(evidence::from_base64url(wrong)) << wrong;
}

// Case 2 of RFC 4231, twice and around another key, since the context is kept between calls.
TEST(Hmac, MatchesThePublishedVector) {
  for (const char* before : {"other", "Jefe"}) {
    evidence::hmac_sha256(before, "first");
    EXPECT_EQ(evidence::to_hex(evidence::hmac_sha256("Jefe", "what do ya want for nothing?")),
              "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  }
}

}  // namespace
}  // namespace stonecutter::wire
