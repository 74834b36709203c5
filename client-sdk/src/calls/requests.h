#pragma once

#include <locale>
#include <string>
#include <string_view>

#include <boost/algorithm/string/case_conv.hpp>

#include "stonecutter/v1/level.pb.h"

// Requests that have only their game set, and their playlist if they have one.
namespace stonecutter::sdk {

template <typename Request>
Request request_for(v1::Game game) {
  Request request;
  request.set_game(game);
  return request;
}

// A game that has a value goes by that, so that the outbox knows it for one game either way.
template <typename Request>
Request request_for(std::string_view name) {
  v1::Game game{};
  const bool has_value =
      v1::Game_Parse("GAME_" + boost::to_upper_copy(std::string(name), std::locale::classic()),
                     &game) &&
      game != v1::GAME_UNSPECIFIED && game != v1::GAME_CUSTOM;
  auto request = request_for<Request>(has_value ? game : v1::GAME_CUSTOM);
  if (!has_value) request.set_game_name(std::string(name));
  return request;
}

template <typename Request>
Request request_for(auto game, std::string_view playlist) {
  auto request = request_for<Request>(game);
  request.set_playlist(std::string(playlist));
  return request;
}

}  // namespace stonecutter::sdk
