#pragma once

#include <string>

#include "service/ports/keys.h"
#include "service/ports/view_update.h"

// What a server needs before its first call. These are only ever read through the feed.
namespace stonecutter::service {

// The numbers are stored: they never change.
enum class KeyPurpose : std::uint8_t { kTokens = 1, kEvidence = 2, kIdentities = 3 };

struct KeyRecord {
  int id = 0;
  KeyPurpose purpose = KeyPurpose::kTokens;
  std::string secret;
};

struct GameRecord {
  GameNumber number = kNoGame;
  std::string name;
};

// Holds if the id is new.
struct AddKey {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  KeyRecord key;
};

// Holds if the number and the name are new.
struct AddGame {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  GameRecord game;
};

}  // namespace stonecutter::service
