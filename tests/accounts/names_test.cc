#include "service/players/blocked_names.h"
#include "service/players/text_checks.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using service::BlockedNames;

TEST(Names, AreCheckedByUnicodesProperties) {
  // Khmer's silent vowels, a tag, a selector, a shorthand control, an unassigned ignorable, a mark
  // with nothing to sit on, a wide space, and a noncharacter.
  for (const char* blank : {"\u17b4", "\u17b5\u115f", "\U000e0041", "\U000e0100", "\U0001bca0",
                            "\u2065", "\u0301", "\u3000\u00ad", "\uffff"})
    EXPECT_EQ(service::check_display_name(blank).value_or(rules::Fault()).describe(),
              "displayName: must have a visible character")
        << blank;
  for (const char* name : {"a\xD8\x9C", "a\xE2\x80\x8E", "a\xE2\x80\x8F", "a\xE2\x80\xAA",
                           "a\xE2\x80\xAC", "a\xE2\x81\xA9", "a\u2028", "a\u2029"})
    EXPECT_TRUE(service::check_display_name(name)) << name;
  // A family, flags of two kinds, a keycap, Persian with its non-joiner, Mongolian with its vowel
  // separator, Hindi, and an emoji of Unicode 16.
  for (const char* name : {"👩\u200d👩\u200d👧", "🇳🇿",
                           "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
                           "1\ufe0f\u20e3", "علی\u200cرضا", "ᠬᠠᠷ\u180eᠠ", "किरण", "\U0001fae9"})
    EXPECT_FALSE(service::check_display_name(name)) << name;
}

TEST(Names, ABlockedWordIsFoundHoweverItIsWrittenAndOnlyAsItsEntrySays) {
  const BlockedNames list = *BlockedNames::parse(
      " # a comment\n\nRat \n*worm*\nmod*\n*bot\nbad "
      "egg\nstraße\ntoad-stool\na$$\n💩\n*ばか*\nкот\nlodz");
  for (const char* name : {"rat",
                           "RÄT",
                           "ra\u0301t",
                           "r a t",
                           "r.a-t",
                           "r★a★t",
                           "r\u200ba\u00adt",
                           "r\u0945at",
                           "ｒａｔ",
                           "𝐑𝐚𝐭",
                           "the rat",
                           "rat99",
                           "x_rat_x",
                           "Bookworms",
                           "w o r m y",
                           "moderator",
                           "a la mode",
                           "a ro-bot",
                           "BadEgg",
                           "bad  egg",
                           "STRASSE",
                           "toadstool",
                           "an A$$",
                           "x💩x",
                           "おばかさん",
                           "КО\u0301Т",
                           "Łódź"})
    EXPECT_TRUE(list.blocks(name)) << name;
  for (const char* name : {"pirate", "Rattle", "brat", "Sara Tan", "commodore", "bottle", "bad",
                           "a", "a comment", "おはか", "скот"})
    EXPECT_FALSE(list.blocks(name)) << name;
  EXPECT_EQ(BlockedNames::parse("rat\n**\n").error().number, 2);
}

TEST(Names, AListStopsNewNamesAndLocksNobodyOut) {
  TestServer server;
  const std::string rat = ok(server.player(Protocol::kHttp, "rat").get_player()).id();
  server.options().service.is_blocked_name =
      std::bind_front(&BlockedNames::blocks, *BlockedNames::parse("rat"));
  server.restart();
  Client client = server.player(Protocol::kHttp, "rat");
  EXPECT_EQ(ok(client.get_player()).id(), rat);
  EXPECT_EQ(refusal(client.update_player("R A T")), invalid("displayName"));
  EXPECT_EQ(refusal(client.sign_in(secret_of("new"), "Rat")), invalid("displayName"));
  EXPECT_TRUE(ok(client.sign_in(secret_of("new"), "Pirate")).created());
}

}  // namespace
}  // namespace stonecutter::test
