#include "cli/support/games.h"

#include <algorithm>
#include <stdexcept>

#include "games/built_in.h"
#include "games/custom/absent_game.h"
#include "games/program/program_game.h"

namespace stonecutter::cli {

const std::vector<service::GameParts>& built_in_games() {
  static const auto all = games::built_in([](auto room) {
    return service::GameParts{&room.codec(), &room.export_reader(), &room.tools()};
  });
  return all;
}

std::shared_ptr<const evidence::ExportReader> stand_in_for(const std::string& name) {
  for (const service::GameParts& game : built_in_games()) {
    if (game.name() == name) return {std::shared_ptr<void>(), game.export_reader};
  }
  const auto absent = std::make_shared<custom::AbsentGame>(name);
  return {absent, &absent->export_reader()};
}

ProgramGames::ProgramGames(const ProgramOptions& options) {
  for (const std::string& file : options.files) {
    auto game = program::ProgramGame::start(file, options.settings);
    if (std::ranges::count(after(built_in_games()), game->name(), &service::GameParts::name) > 0)
      throw std::runtime_error("the game program " + file + " is a second game called " +
                               game->name());
    games_.push_back(std::move(game));
  }
}

ProgramGames::ProgramGames(ProgramGames&&) noexcept = default;
ProgramGames::~ProgramGames() = default;

std::vector<service::GameParts> ProgramGames::after(std::vector<service::GameParts> others) const {
  for (const auto& game : games_) {
    others.push_back({&game->codec(), &game->export_reader(), &game->tools(),
                      std::bind_front(&program::ProgramGame::judge_later, game.get()),
                      std::bind_front(&program::ProgramGame::draw_later, game.get()),
                      std::bind_front(&program::ProgramGame::health, game.get())});
  }
  return others;
}

void ProgramGames::start_judges() const {
  for (const auto& game : games_) game->start_judges();
}

void ProgramGames::stop_tools() const {
  for (const auto& game : games_) game->stop_tools();
}

}  // namespace stonecutter::cli
