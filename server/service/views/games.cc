#include "service/views/games.h"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "service/limits.h"
#include "service/support/refusal.h"
#include "wire/game_names.h"

namespace stonecutter::service {

Games::Games(const std::vector<GameParts>& given, StandInMaker make_stand_in)
    : parts_(given), make_stand_in_(std::move(make_stand_in)) {
  if (given.size() > kMostGames)
    throw std::runtime_error(fmt::format("a server takes at most {} games", kMostGames));
  for (const GameParts& parts : given) {
    if (const auto fault = wire::check_game_name(parts.name()))
      throw std::runtime_error("a game's name " + fault->problem);
    if (std::ranges::count(hosted_, parts.name(), &HostedGame::name) > 0)
      throw std::runtime_error("two games are called " + parts.name());
    hosted_.push_back({parts});
  }
}

void Games::apply(const Changes& changes) {
  for (const auto& [number, name] : changes.games) {
    const std::scoped_lock lock(mutex_);
    names_.try_emplace(number, name);
  }
}

// If another server registers a game at the same moment, one commit fails and is made again.
Task<> Games::register_hosted(Feed& feed) {
  for (HostedGame& game : hosted_) {
    while ((game.number = number_of(game.name())) == kNoGame)
      co_await feed.commit({AddGame{{next_number(), game.name()}}});
  }
}

GameNumber Games::next_number() const {
  const std::shared_lock lock(mutex_);
  return static_cast<GameNumber>(names_.empty() ? 1 : static_cast<int>(names_.rbegin()->first) + 1);
}

const HostedGame* Games::find(GameNumber number) const {
  const auto found = std::ranges::find(hosted_, number, &HostedGame::number);
  return found != hosted_.end() ? &*found : nullptr;
}

const HostedGame& Games::require(GameNumber number) const {
  if (const HostedGame* game = find(number)) return *game;
  throw Refusal(Reason::kGameUnavailable,
                fmt::format(R"(this server was started without the game "{}")", name_of(number)),
                std::chrono::seconds(5));
}

const evidence::ExportReader& Games::reader_of(GameNumber number) const {
  if (find(number) != nullptr || !make_stand_in_) return *require(number).export_reader;
  const std::string name(name_of(number));
  const std::scoped_lock lock(mutex_);
  auto& stand_in = stand_ins_[number];
  if (!stand_in) stand_in = make_stand_in_(name);
  return *stand_in;
}

std::vector<GameNumber> Games::known() const {
  const std::shared_lock lock(mutex_);
  std::vector<GameNumber> numbers;
  numbers.reserve(names_.size());
  for (const auto& [number, name] : names_) numbers.push_back(number);
  return numbers;
}

std::string_view Games::name_of(GameNumber number) const {
  if (const HostedGame* game = find(number)) return game->name();
  const std::shared_lock lock(mutex_);
  const auto found = names_.find(number);
  return found != names_.end() ? std::string_view(found->second) : std::string_view();
}

GameNumber Games::number_of(std::string_view name) const {
  for (const HostedGame& game : hosted_) {
    if (game.name() == name && game.number != kNoGame) return game.number;
  }
  const std::shared_lock lock(mutex_);
  for (const auto& [number, own] : names_) {
    if (own == name) return number;
  }
  return kNoGame;
}

GameNumber Games::named(v1::Game value, std::string_view name) const {
  if (!name.empty() && value != v1::GAME_UNSPECIFIED && value != wire::game_value(name)) {
    throw Refusal(Reason::kInvalidField,
                  rules::Fault{"gameName", "is not the game in `game`; send only one of them"});
  }
  const GameNumber number = number_of(name.empty() ? wire::game_name(value) : name);
  if (number != kNoGame) return number;

  std::vector<std::string> names;
  std::string values;
  for (const HostedGame& game : hosted_) {
    names.push_back(game.name());
    if (const v1::Game own = wire::game_value(game.name()); own != v1::GAME_CUSTOM)
      values += v1::Game_Name(own) + " or ";
  }
  if (name.empty() && value != v1::GAME_CUSTOM) {
    throw Refusal(Reason::kInvalidField,
                  rules::Fault{"game", "must be " + values + "left out for a gameName"});
  }
  throw Refusal(Reason::kInvalidField,
                rules::Fault{"gameName", fmt::format("must be a game of this server: {}",
                                                     fmt::join(names, ", "))});
}

}  // namespace stonecutter::service
