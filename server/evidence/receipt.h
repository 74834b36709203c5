#pragma once

#include "evidence/board_scope.h"
#include "evidence/ids.h"
#include "evidence/jwt.h"

// The two things that the server signs.
namespace stonecutter::evidence {

// A run as it stood after one of its moves.
struct Receipt {
  std::string issuer;
  Id player = kNoId;
  Id run = kNoId;
  std::string game;
  int rules_version = 0;
  rules::Mode mode = rules::Mode::kEndless;
  int score = 0;
  int week_score = 0;  // The part that was earned in the week of `time`.
  int turn = 0;
  Time time;
  std::string chain;  // In hexadecimal.
  // For a race, which has ended.
  Id race = kNoId;
  int place = 0;
  // For a playlist. An unranked one names its period as a board would be named.
  std::string playlist;
  std::string board;
  int levels_beaten = 0;
};

std::string sign_receipt(const Receipt& receipt, const SigningKey& key);
tl::expected<Receipt, std::string> read_receipt(std::string_view token, const KeySet& keys);

// An export's signature holds the SHA-256 of the lines before it, and that is what reading gives.
std::string sign_export(const std::string& digest, const SigningKey& key);
tl::expected<std::string, std::string> read_export_signature(std::string_view token,
                                                             const KeySet& keys);

}  // namespace stonecutter::evidence
