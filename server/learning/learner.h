#pragma once

#include "learning/state.h"
#include "rules/run/window.h"

// Learns levels' difficulty and players' skill from first meetings.
namespace stonecutter::learning {

// That of their next result.
Voice voice_of(const PlayerState& player);

// With aim assist.
Estimate estimate_of(const LevelState& level, int rated, const Curve& curve);

void learn(const Move& move, const Subjects& subjects);

// Takes a meeting back from its level or gives it again, once the trust in its player has changed.
void review(int rated, const Subjects& subjects);

// The skill that the best hundredth of players have, once enough have played.
std::optional<double> top_skill(const GameState& game);

// The learned difficulties of the levels that the player has about this chance of winning at once.
rules::Window window_for(const Skill& skill, double chance, double handicap);

}  // namespace stonecutter::learning
