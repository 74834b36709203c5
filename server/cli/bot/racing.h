#pragma once

#include <string>

#include "cli/bot/bot_player.h"

namespace stonecutter::cli {

struct RaceChoice {
  std::string game;
  int size;
  std::string code;  // If empty, a rated race of that size is searched for.
};

// Gets the bot into a race, has it play, and waits for the result. False if no race came of it.
// The client is the bot's. Throws if a call fails.
bool race_once(Client& client, BotPlayer& bot, const RaceChoice& choice);

}  // namespace stonecutter::cli
