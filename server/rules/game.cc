#include "rules/game.h"

#include <string>
#include <utility>

namespace stonecutter::rules {
namespace {

Check within(std::string_view parent, const Check& fault) {
  return fault ? Check(fault->within(parent)) : std::nullopt;
}

}  // namespace

std::string_view name_of(Game game) { return game == Game::kBirds ? "birds" : "shapes"; }

Check tidy(Puzzle& puzzle) {
  return within(name_of(game_of(puzzle)), std::visit([](auto& own) { return tidy(own); }, puzzle));
}

Check check(const Puzzle& puzzle, const Try& attempt) {
  if (const auto* level = std::get_if<shapes::Level>(&puzzle)) {
    const auto* cuts = std::get_if<shapes::Cuts>(&attempt);
    if (cuts == nullptr) return Fault{"shot", "is a move of birds; a shapes level takes cuts"};
    return within("cuts", shapes::check(*level, *cuts));
  }
  const auto* shot = std::get_if<birds::Shot>(&attempt);
  if (shot == nullptr) return Fault{"cuts", "is a move of shapes; a birds level takes a shot"};
  return within("shot", birds::check(*shot));
}

Check check_budget(const Puzzle& puzzle, const Try& attempt) {
  const auto* level = std::get_if<shapes::Level>(&puzzle);
  const auto* cuts = std::get_if<shapes::Cuts>(&attempt);
  if (level == nullptr || cuts == nullptr) return std::nullopt;
  const Int budget = level->par + shapes::kCutsOverPar;
  if (std::ssize(cuts->lines) <= budget) return std::nullopt;
  return Fault{"cuts.lines", "must hold at most " + std::to_string(budget) +
                                 " cuts on this level (par + 2), not " +
                                 std::to_string(cuts->lines.size())};
}

Int par_of(const Puzzle& puzzle) {
  const auto* level = std::get_if<shapes::Level>(&puzzle);
  return level != nullptr ? level->par : 0;
}

Verdict judge(const Puzzle& puzzle, const Try& attempt, bool assist) {
  if (const auto* level = std::get_if<shapes::Level>(&puzzle)) {
    shapes::Verdict own = shapes::judge(*level, std::get<shapes::Cuts>(attempt));
    return {own.won, own.won && !own.perfect, attempt, std::move(own)};
  }
  birds::Verdict own =
      birds::judge(std::get<birds::Level>(puzzle), std::get<birds::Shot>(attempt), assist);
  return {own.won, false, own.played, std::move(own)};
}

}  // namespace stonecutter::rules
