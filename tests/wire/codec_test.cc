#include <gtest/gtest.h>

#include "evidence/level_id.h"
#include "support/built_in_codecs.h"
#include "support/messages.h"
#include "wire/codec/binary.h"
#include "wire/codec/json.h"
#include "wire/codec/level_file.h"

namespace stonecutter::wire {
namespace {

using namespace std::string_literals;
using test::parse;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string json_fault(const std::string& text) {
  v1::SubmitMoveRequest request;
  return read_json(text, request).value_or(JsonFault{}).fault.describe();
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

TEST(Json, ReadsWhatProtobufsOwnReaderDoes) {
  const std::string text =
      R"({"game": 2, "mode": "MODE_ENDLESS", "turn": "7", "move": {"skip": null,
      "cuts": {"lines": [{"a": {"x": -1e3}, "b": {"\u0079": 5.0}}, {}], "scale": null}}})";
  v1::SubmitMoveRequest request;
  ASSERT_FALSE(read_json("\xEF\xBB\xBF" + text + "\r\n", request));
  EXPECT_SAME(request, parse<v1::SubmitMoveRequest>(text));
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
