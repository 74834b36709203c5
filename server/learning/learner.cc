#include "learning/learner.h"

#include <utility>

namespace stonecutter::learning {
namespace {

// An account costs nothing, so a player is a newcomer until they have met so many levels and won
// one. Newcomers' results on a level count half each and as a few in all, and move it only so far.
constexpr int kNewcomersMeetings = 5;
constexpr double kMostNewcomers = 3;
constexpr double kNewcomersReach = 0.375;

// More than this in a day is a flood.
constexpr int kMostMeetingsInDay = 300;

// Whoever wins or fails nearly everything for so long says nothing of any level.
constexpr int kMeetingsToTell = 15;
constexpr double kLeastShare = 0.02;

constexpr int kMeetingsToSetBar = 30;
constexpr int kPlayersToSetBar = 500;
constexpr double kBucketsPerLogOdds = 10;
constexpr double kBucketOfZero = Histogram::kBuckets / 2.0;

// Either way from the level that would be just right.
constexpr double kWindowReach = 0.15;

bool is_one_sided(const PlayerState& player) {
  const auto meetings = static_cast<double>(player.meetings);
  return meetings >= kMeetingsToTell &&
         std::min(player.credit, meetings - player.credit) < kLeastShare * meetings;
}

void count_move(const Move& move, bool first, LevelCounts& counts) {
  const bool won = move.event == rules::Event::kWin;
  counts.players += first ? 1 : 0;
  counts.first_try_wins += first && won ? 1 : 0;
  counts.tries += won || move.event == rules::Event::kMiss ? 1 : 0;
  counts.wins += won ? 1 : 0;
  counts.skips += move.event == rules::Event::kSkip ? 1 : 0;
  counts.lost_runs += move.loses_run ? 1 : 0;
}

void place_among_players(const Subjects& subjects) {
  const auto& [game, level, player, meeting, trusted] = subjects;
  if (player.bucket) game.skills.add(*player.bucket, -1);
  player.bucket.reset();
  if (!trusted || player.meetings < kMeetingsToSetBar || is_one_sided(player)) return;
  player.bucket =
      Histogram::nearest_bucket(kBucketOfZero + (kBucketsPerLogOdds * player.skill.lasting.mean));
  game.skills.add(*player.bucket, 1);
}

void learn_first_move(const Move& move, const Subjects& subjects) {
  const auto& [game, level, player, meeting, trusted] = subjects;
  if (std::exchange(player.day, move.day) != move.day) player.meetings_that_day = 0;
  meeting.voice = voice_of(player);

  Estimate as_played = estimate_of(level, move.rated, Curve(game.curve));
  as_played.mean += move.handicap;
  const double credit = move.credit();
  if (trusted && meeting.voice == Voice::kFull)
    game.variation.learn(player.skill.form.mean, win_chance(player.skill.now(), as_played), credit);
  meeting.evidence = player.skill.meet(as_played, credit, game.variation);
  meeting.evidence.weighted -= meeting.evidence.precision * move.handicap;

  ++player.meetings;
  ++player.meetings_that_day;
  player.credit += credit;
  review(move.rated, subjects);
}

}  // namespace

Voice voice_of(const PlayerState& player) {
  if (player.meetings_that_day >= kMostMeetingsInDay || is_one_sided(player)) return Voice::kNone;
  return player.meetings < kNewcomersMeetings || player.credit < 1 ? Voice::kNewcomer
                                                                   : Voice::kFull;
}

Estimate estimate_of(const LevelState& level, int rated, const Curve& curve) {
  const Estimate sound = given(curve.at(rated), level.evidence);
  Evidence few;
  few.add(level.from_newcomers, 1 / (2 + (static_cast<double>(level.newcomers) / kMostNewcomers)));
  const double shift = given(sound, few).mean - sound.mean;
  return {sound.mean + std::clamp(shift, -kNewcomersReach, kNewcomersReach), sound.variance};
}

void learn(const Move& move, const Subjects& subjects) {
  Meeting& meeting = subjects.meeting;
  count_move(move, meeting.moves == 0, subjects.level.counts);
  if (meeting.ended) return;
  if (meeting.moves == 0) learn_first_move(move, subjects);
  meeting.ended =
      std::cmp_equal(++meeting.moves, kTriesWatched) || move.event != rules::Event::kMiss;
}

void review(int rated, const Subjects& subjects) {
  const auto& [game, level, player, meeting, trusted] = subjects;
  place_among_players(subjects);
  if (std::exchange(meeting.counted, trusted) == trusted) return;
  const int times = trusted ? 1 : -1;
  if (meeting.voice == Voice::kNewcomer) {
    level.from_newcomers.add(meeting.evidence, times);
    level.newcomers += times;
  } else if (meeting.voice == Voice::kFull) {
    game.curve.add(rated, level.evidence, -1);
    level.evidence.add(meeting.evidence, times);
    game.curve.add(rated, level.evidence, 1);
  }
}

std::optional<double> top_skill(const GameState& game) {
  const auto bucket = game.skills.top_percent(kPlayersToSetBar);
  if (!bucket) return std::nullopt;
  return (*bucket - kBucketOfZero) / kBucketsPerLogOdds;
}

rules::Window window_for(const Skill& skill, double chance, double handicap) {
  const Estimate now = skill.now();
  const double middle = now.mean - handicap - (logit(chance) / damping(now.variance));
  return {figure_of({middle - kWindowReach}).value, figure_of({middle + kWindowReach}).value};
}

}  // namespace stonecutter::learning
