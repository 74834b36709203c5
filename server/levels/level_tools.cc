#include "levels/level_tools.h"

#include "games/birds/levels/birds_view.h"
#include "games/birds/levels/draft.h"
#include "games/birds/levels/picture.h"
#include "games/birds/levels/solver.h"
#include "games/shapes/levels/draft.h"
#include "games/shapes/levels/picture.h"
#include "games/shapes/levels/shapes_view.h"
#include "games/shapes/levels/solver.h"

namespace stonecutter::levels {
namespace {

// Joins a game's folder to the interface.
template <typename Level, typename Win, typename OwnChallenge, auto MakeDraft, auto Solve,
          auto Draw>
class GameWorkshop final : public Workshop {
 public:
  std::optional<Draft> draft(int difficulty, Random& random) const override {
    return MakeDraft(static_cast<double>(difficulty) / rules::kMaxDifficulty, random);
  }

  [[nodiscard]] std::optional<Solution> solve(const Draft& draft, int effort,
                                              Random random) const override {
    return Solve(std::get<Level>(draft.puzzle), own(winning_hint(draft)), effort, random);
  }

  [[nodiscard]] std::unique_ptr<PlayerView> view(const rules::Puzzle& puzzle) const override {
    return std::make_unique<OwnChallenge>(std::get<Level>(puzzle));
  }

  [[nodiscard]] std::string draw(const rules::Puzzle& puzzle,
                                 const std::optional<rules::Try>& attempt) const override {
    return Draw(std::get<Level>(puzzle), own(attempt));
  }

 private:
  static const Win* own(const std::optional<rules::Try>& attempt) {
    return attempt ? &std::get<Win>(*attempt) : nullptr;
  }
};

}  // namespace

std::optional<rules::Try> winning_hint(const Draft& draft) {
  const bool wins = draft.hint && !rules::check(draft.puzzle, *draft.hint) &&
                    rules::judge(draft.puzzle, *draft.hint, false).won;
  return wins ? draft.hint : std::nullopt;
}

const Workshop& workshop_of(rules::Game game) {
  static const GameWorkshop<rules::birds::Level, rules::birds::Shot, birds::BirdsView, birds::draft,
                            birds::solve, birds::draw>
      for_birds;
  static const GameWorkshop<rules::shapes::Level, rules::shapes::Cuts, shapes::ShapesView,
                            shapes::draft, shapes::solve, shapes::draw>
      for_shapes;
  if (game == rules::Game::kBirds) return for_birds;
  return for_shapes;
}

}  // namespace stonecutter::levels
