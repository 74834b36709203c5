#include "bench/learning/crowd.h"

#include "learning/fair_play.h"

namespace stonecutter::bench {
namespace {

using rules::Event;

// In log-odds. The learner finds 1.3 and 1.6 in the two sets of real people.
constexpr double kTrueSpread = 1.3;
constexpr double kAgreement = 0.5;
// A server's index of learned difficulty is a little behind too.
constexpr std::size_t kPlaysBetweenIndexes = 500;
constexpr int kLevelsInDay = 50;

double deviation(const Values& values) {
  const double middle = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - middle) * (value - middle);
  return std::sqrt(squares / static_cast<double>(values.size()));
}

}  // namespace

Crowd::Crowd(const Setup& setup) : setup_(setup), random_(setup.seed), players_(setup.players) {
  while (truth_.size() < setup.levels) {
    const double rated = random_.uniform();
    const double standard = (rated - 0.5) * std::sqrt(12);
    truth_.push_back(kTrueSpread * ((kAgreement * standard) +
                                    (std::sqrt(1 - (kAgreement * kAgreement)) * random_.normal())));
    memory_.levels.push_back({static_cast<int>(rated * rules::kMaxDifficulty)});
  }
  for (std::size_t i = 0; Player & player : players_)
    player = {random_.normal(), ++i % 10 == 0 ? setup.of_a_tenth : Conduct::kHonest};
  std::ranges::sort(players_, {}, &Player::skill);
}

void Crowd::play(std::size_t plays_a_level) {
  for (std::size_t play = 0; play < plays_a_level * truth_.size(); ++play) {
    if (play % kPlaysBetweenIndexes == 0) index_levels();
    play_level(players_[random_.below(players_.size())]);
  }
}

void Crowd::index_levels() {
  std::vector<service::LevelEntry> entries(truth_.size());
  for (std::size_t level = 0; level < entries.size(); ++level) {
    entries[level] = {.number = static_cast<service::LevelNumber>(level),
                      .difficulty = learning::figure_of(memory_.estimate(level)).value};
  }
  index_ = {};
  index_.apply(entries);
}

void Crowd::play_level(Player& player) {
  const learning::PlayerState& state = player.known.state;
  const service::LevelNumber dealt =
      index_.deal(learning::window_for(state.skill, kWinChance, 0), player.recent, random_)
          .level.value_or(0);
  service::note_dealt(dealt, player.recent);
  const auto level = static_cast<std::size_t>(dealt);
  learning::Move move = move_of(player, level);
  move.rated = memory_.levels[level].rated;
  move.day = state.meetings / kLevelsInDay;
  if (state.meetings >= kLevelsToSettle)
    player.settled_wins.push_back(move.event == Event::kWin ? 1 : 0);
  const bool flagged =
      setup_.judged && learning::judge({move, 1, 1}, memory_.subjects(player.known, level), {}, {});
  memory_.learn(player.known, level, move);
  if (flagged) memory_.set_trusted(player.known, false);
}

learning::Move Crowd::move_of(const Player& player, std::size_t level) {
  if (player.conduct == Conduct::kWinsAll) return {Event::kWin};
  if (player.conduct == Conduct::kLosesAll ||
      (player.conduct == Conduct::kLosesMost && random_.chance(0.75)))
    return {Event::kMiss};
  const double lead = player.skill - truth_[level];
  if (setup_.game == Game::kWinOrMiss)
    return {random_.chance(learning::logistic(lead)) ? Event::kWin : Event::kMiss};
  if (!random_.chance(learning::logistic(lead + 3))) return {Event::kSkip};
  // Each slide of the shortest way may cost a detour.
  const int par = 3 + (memory_.levels[level].rated / 40);
  int slides = par;
  for (int slide = 0; slide < par; ++slide) {
    while (random_.chance(learning::logistic(-1.5 - (0.6 * lead)))) ++slides;
  }
  return {Event::kWin, std::max(1, 100 * par / slides)};
}

double Crowd::rated_agreement() const {
  Values rated;
  for (const Memory::Level& level : memory_.levels) rated.push_back(level.rated);
  return spearman(truth_, rated);
}

double Crowd::learned_agreement() const {
  Values learned(truth_.size());
  for (std::size_t level = 0; level < learned.size(); ++level)
    learned[level] = learning::figure_of(memory_.estimate(level)).value;
  return spearman(truth_, learned);
}

double Crowd::spread() const {
  Values learned(truth_.size());
  for (std::size_t level = 0; level < learned.size(); ++level)
    learned[level] = memory_.estimate(level).mean;
  return deviation(learned) / deviation(truth_);
}

double Crowd::win_share(std::size_t third) const {
  Values wins;
  for (std::size_t i = third * players_.size() / 3; i < (third + 1) * players_.size() / 3; ++i)
    wins.insert(wins.end(), players_[i].settled_wins.begin(), players_[i].settled_wins.end());
  return mean(wins);
}

std::size_t Crowd::flagged() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(players_, [](const Player& own) { return !own.known.trusted; }));
}

}  // namespace stonecutter::bench
