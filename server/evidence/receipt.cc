#include "evidence/receipt.h"

#include "evidence/claims.h"
#include "evidence/encoding.h"

namespace stonecutter::evidence {
namespace {

constexpr const char* kReceiptType = "JWT";
constexpr const char* kExportType = "board+jwt";

}  // namespace

std::string sign_receipt(const Receipt& receipt, const SigningKey& key) {
  Json claims{
      {"iss", receipt.issuer},
      {"sub", format_id(receipt.player)},
      {"iat", std::chrono::floor<std::chrono::seconds>(receipt.time).time_since_epoch().count()},
      {"run", format_id(receipt.run)},
      {"game", receipt.game},
      {"mode", rules::mode_name(receipt.mode)},
      {"day", format_day(day_of(receipt.time))},
      {"score", receipt.score},
      {"week", format_week(day_of(receipt.time))},
      {"weekScore", receipt.week_score},
      {"turn", receipt.turn},
      {"time", receipt.time.time_since_epoch().count()},
      {"chain", receipt.chain},
      {"rulesVersion", receipt.rules_version}};
  if (receipt.race != kNoId)
    claims.update({{"race", format_id(receipt.race)}, {"place", receipt.place}});
  if (receipt.mode == rules::Mode::kPlaylist) {
    claims.update({{"playlist", receipt.playlist},
                   {"board", receipt.board},
                   {"levelsBeaten", receipt.levels_beaten}});
  }
  return key.sign(kReceiptType, claims.dump());
}

tl::expected<Receipt, std::string> read_receipt(std::string_view token, const KeySet& keys) {
  const auto text = keys.verify(token, kReceiptType);
  if (!text) return tl::unexpected(text.error());
  const Json claims = object_in(*text);
  const auto number = [&](const char* name) { return number_in(claims, name).value_or(0); };
  Receipt receipt{text_in(claims, "iss"), parse_id(text_in(claims, "sub")),
                  parse_id(text_in(claims, "run")), text_in(claims, "game"),
                  static_cast<int>(number("rulesVersion"))};
  for (const rules::ModePreset& preset : rules::kModePresets) {
    if (text_in(claims, "mode") == preset.name) receipt.mode = preset.mode;
  }
  receipt.score = static_cast<int>(number("score"));
  receipt.week_score = static_cast<int>(number("weekScore"));
  receipt.turn = static_cast<int>(number("turn"));
  receipt.time = Time(Time::duration(number("time")));
  receipt.chain = text_in(claims, "chain");
  receipt.race = parse_id(text_in(claims, "race"));
  receipt.place = static_cast<int>(number("place"));
  receipt.playlist = text_in(claims, "playlist");
  receipt.board = text_in(claims, "board");
  receipt.levels_beaten = static_cast<int>(number("levelsBeaten"));
  if (!receipt.playlist.empty()) receipt.mode = rules::Mode::kPlaylist;
  if (receipt.run == kNoId || receipt.rules_version < 1)
    return tl::unexpected<std::string>("it names no run or no version of the rules");
  return receipt;
}

std::string sign_export(const std::string& digest, const SigningKey& key) {
  return key.sign(kExportType, Json{{"sha256", to_base64url(digest)}}.dump());
}

tl::expected<std::string, std::string> read_export_signature(std::string_view token,
                                                             const KeySet& keys) {
  return keys.verify(token, kExportType).map([](const std::string& claims) {
    return from_base64url(text_in(object_in(claims), "sha256")).value_or("");
  });
}

}  // namespace stonecutter::evidence
