#include "service/learning/lesson.h"

#include "learning/learner.h"
#include "service/api/fields.h"
#include "service/catalogue/learned_index.h"
#include "service/limits.h"

namespace stonecutter::service {
namespace {

using rules::Event;

template <typename Map>
Map changed_in(const Map& before, Map after) {
  std::erase_if(after, [&](const auto& own) { return own.second == before.at(own.first); });
  return after;
}

}  // namespace

Task<> Lesson::learn_from(std::vector<LoggedMove> moves) {
  std::vector<SeenMove> all;
  std::vector<Id> runs;
  for (const LoggedMove& logged : moves) {
    const auto seen = seen_as(logged);
    if (!seen) continue;
    all.push_back(*seen);
    after_.subjects(logged.key.player, logged.key.game, logged.move.level);
    if (!seen->judged) continue;
    scores_of(logged.key);
    if (seen->move.event == Event::kWin || seen->move.loses_run) runs.push_back(logged.move.run);
  }
  co_await read();
  co_await read_runs(std::exchange(runs, {}));

  std::vector<Suspect> suspects;
  for (const SeenMove& seen : all) {
    const auto& [player, game, mode] = seen.logged->key;
    const learning::Subjects own = after_.subjects(player, game, seen.logged->move.level);
    if (auto finding = seen.judged ? judge(seen, own) : std::nullopt) {
      runs.insert(runs.end(), finding->runs.begin(), finding->runs.end());
      suspects.push_back({std::move(*finding), seen.logged});
    }
    learning::learn(seen.move, own);
  }
  co_await read_runs(std::move(runs));
  for (const Suspect& suspect : suspects) add_flags(suspect);
}

Task<> Lesson::carry_on(Review review) {
  auto met = co_await sources_.learned.levels_met(review.player, review.from.value_or(0),
                                                  kMovesLearnedInSlice + 1);
  review.from.reset();
  if (std::ssize(met) > kMovesLearnedInSlice) {
    review.from = met.back().entry.number;
    met.pop_back();
  }
  for (const auto& [level, id, imported] : met)
    after_.subjects(review.player, level.game, level.number);
  co_await read();
  after_.distrusted[review.player] = !review.trusted;
  for (const auto& [level, id, imported] : met) {
    const learning::Subjects own = after_.subjects(review.player, level.game, level.number);
    learning::review(level.difficulty, own);
    if (review.trusted) learning::forget_suspicion(own.player);
  }
  review_ = review;
}

std::vector<Write> Lesson::writes() const {
  std::vector<Write> writes{SaveLearned{
      position_,
      {changed_in(before_.games, after_.games), changed_in(before_.scores, after_.scores),
       changed_in(before_.levels, after_.levels), changed_in(before_.players, after_.players),
       changed_in(before_.meetings, after_.meetings)}}};
  if (review_) writes.emplace_back(SaveReview{*review_});
  for (const Flag& flag : flags_) writes.emplace_back(flag.write);
  return writes;
}

const PlayMode& Lesson::mode_of(ModeId id) {
  const auto [found, is_new] = modes_.try_emplace(id.number());
  if (is_new) found->second = sources_.modes.of(id);
  return found->second;
}

std::optional<Lesson::SeenMove> Lesson::seen_as(const LoggedMove& logged) {
  if (logged.erased) return std::nullopt;
  const MoveRecord& record = logged.move;
  const wire::GameCodec& codec = sources_.games.reader_of(logged.key.game).codec();
  const auto outcome = stored_message<v1::Outcome>(record.outcome);
  const auto command = wire::command_in(stored_message<v1::Move>(record.move));
  const Event tried = outcome.won() ? Event::kWin : Event::kMiss;
  const Event event = command ? rules::event_of(*command) : tried;
  if (event == Event::kRestart) return std::nullopt;

  const PlayMode& mode = mode_of(logged.key.mode);
  const HostedGame* game = sources_.games.find(logged.key.game);
  const bool last_try = event == Event::kMiss && mode.format.tries > 0 && record.tries == 1;
  const bool judges_results =
      (game != nullptr && game->tools->best_skill) ||
      std::ranges::count(sources_.detect_solvers_in, sources_.games.name_of(logged.key.game)) > 0;
  return SeenMove{
      &logged,
      {event, codec.percent_of(outcome),
       record.run != kNoId && (last_try || event == Event::kResign), logged.difficulty,
       handicap_of(game, mode.format), evidence::day_of(record.time).time_since_epoch().count()},
      judges_results && mode.is_ranked() && logged.number > position_.judged_after};
}

Task<> Lesson::read() { after_ = before_ = co_await sources_.learned.learned(std::move(after_)); }

Task<> Lesson::read_runs(std::vector<Id> ids) {
  std::erase_if(ids, [&](Id id) { return id == kNoId || !runs_.try_emplace(id).second; });
  if (ids.empty()) co_return;
  for (RunRecord& run : co_await sources_.play.runs_by_id(std::move(ids)))
    runs_[run.id] = std::move(run);
}

learning::Histogram* Lesson::scores_of(const ProgressKey& key) {
  return mode_of(key.mode).format.list ? nullptr : &after_.scores[{key.game, key.mode.number()}];
}

// The score is the run's latest, so a learner that is behind finds it a few moves early.
std::optional<learning::Finding> Lesson::judge(const SeenMove& seen,
                                               const learning::Subjects& own) {
  const ProgressKey& key = seen.logged->key;
  const Id run = seen.logged->move.run;
  learning::FirstBar first;
  if (const HostedGame* game = sources_.games.find(key.game)) {
    first.skill = game->tools->best_skill;
    if (key.mode.kind == Mode::kEndless) first.score = game->tools->best_endless_score;
  }
  learning::RankedMove ranked{seen.move, key.mode.number(), run};
  if (const auto record = runs_.find(run); record != runs_.end()) {
    ranked.levels_beaten = record->second.levels_beaten;
    ranked.score = record->second.score;
  }
  return learning::judge(ranked, own, first, scores_of(key));
}

void Lesson::add_flags(const Suspect& suspect) {
  const MoveRecord& move = suspect.move->move;
  for (const Id id : suspect.finding.runs) {
    RunRecord& run = runs_.at(id);
    if (run.id == kNoId || !run.flag.empty()) continue;
    run.flag = suspect.finding.evidence;
    // Prizes may have been paid for an earlier period, so taking its run away is left to a
    // moderator.
    const PlayMode& mode = mode_of(run.key.mode);
    const bool is_current =
        id == move.run || move.time < mode.schedule.end_of(mode.schedule.day_at(run.started));
    flags_.push_back(
        {{run.key.player, id, run.flag, mode.hold_flagged && is_current}, run.key.game});
  }
}

}  // namespace stonecutter::service
