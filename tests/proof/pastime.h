#pragma once

#include <set>
#include <string>

#include "support/messages.h"

namespace stonecutter::test {

// What a member of the crowd plays: one mode of one game.
struct Pastime {
  template <typename Request>
  [[nodiscard]] Request request() const {
    Request own;
    own.set_game_name(game);
    own.set_mode(mode);
    own.set_playlist(playlist);
    return own;
  }

  [[nodiscard]] bool is_of_program() const { return game == "sums"; }

  [[nodiscard]] v1::Move miss() const {
    if (is_of_program()) return custom_move("1");
    return test::miss(game == "birds" ? v1::GAME_BIRDS : v1::GAME_SHAPES);
  }

  // Those that its runs are on, but for races'.
  [[nodiscard]] std::set<std::string> boards() const {
    if (mode == v1::MODE_RACE) return {};
    if (mode == v1::MODE_PLAYLIST) return {game + ".playlist." + playlist};
    return {game + ".all-time", game + ".weekly"};
  }

  std::string game;
  v1::Mode mode = v1::MODE_ENDLESS;
  std::string playlist;
};

}  // namespace stonecutter::test
