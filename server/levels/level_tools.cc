#include "levels/level_tools.h"

namespace stonecutter::levels {

std::optional<rules::Try> winning_hint(const Draft& draft) {
  const bool wins = draft.hint && !rules::check(draft.puzzle, *draft.hint) &&
                    rules::judge(draft.puzzle, *draft.hint, false).won;
  return wins ? draft.hint : std::nullopt;
}

}  // namespace stonecutter::levels
