#include "service/races/race_hook.h"

#include <algorithm>
#include <iterator>

#include "rules/run/race_clock.h"
#include "service/api/fields.h"
#include "service/play/level_sources.h"

namespace stonecutter::service {
namespace {

class RaceContest final : public Contest {
 public:
  RaceContest(RaceUpdater& updater, Race race, Id player)
      : updater_(&updater), race_(std::move(race)), player_(player) {}

  Task<> deal(const ModeTerms&, ProgressRecord& progress) override {
    co_return deal_in_order(progress, race_.levels());
  }

  [[nodiscard]] rules::Phase phase(Time now) const override { return race_.phase_of(player_, now); }

  void show(v1::Progress& progress, Time now) const override {
    const v1::Race& stored = race_.stored();
    progress.set_phase(static_cast<v1::Phase>(phase(now)));
    progress.set_race_id(stored.id());
    *progress.mutable_server_time() = timestamp_of(now);
    *progress.mutable_end_time() = stored.end_time();
    if (stored.has_start_time()) *progress.mutable_start_time() = stored.start_time();
    if (race_.is_canceled()) progress.clear_run_id();
  }

  // The levels of a race that ended before its start are secret again.
  [[nodiscard]] bool hides_levels(Time now) const override {
    return now < race_.start_time() || race_.levels().empty();
  }

  void add_move(ProgressRecord& progress, const rules::Puzzle& puzzle,
                const rules::PlayedTurn& played, Time time) override {
    // The one move of a race that is no try is to resign.
    if (!played.verdict) return race_.leave(player_, time);
    progress.race_clock = rules::race_clock_after(progress.race_clock, puzzle, *played.verdict,
                                                  (time - race_.start_time()).count());
    if (progress.race_clock > rules::kLongestRace) {
      throw Refusal(Reason::kMoveNotAllowed,
                    rules::Fault{"move",
                                 "with your earlier tries, it takes longer to play than the "
                                 "race's five minutes"});
    }
    if (!played.won()) return race_.miss(player_, time);
    race_.beat_level(player_, race_.start_time() + Time::duration(progress.race_clock), time);
  }

  Task<bool> commit(std::vector<Write> writes, Time time, Source source) override {
    // What the race writes about the run goes after the run itself.
    race_.writes().insert(race_.writes().begin(), std::make_move_iterator(writes.begin()),
                          std::make_move_iterator(writes.end()));
    return updater_->commit(race_, time, source);
  }

 private:
  RaceUpdater* updater_;
  Race race_;
  Id player_;
};

}  // namespace

Task<std::unique_ptr<Contest>> RaceHook::contest_of(const ProgressRecord& progress, Time now) {
  auto race = co_await updater_->settle(progress.race, now);
  co_return std::make_unique<RaceContest>(
      *updater_, race ? std::move(*race) : races_->forgotten(progress.race), progress.key.player);
}

Task<std::unique_ptr<Contest>> RaceHook::awaited_by(ProgressKey key, Time now) {
  auto race = (co_await updater_->settle_seat(key.player, now)).race;
  if (!race || !race->is_waiting() || race->game() != key.game) co_return nullptr;
  co_return std::make_unique<RaceContest>(*updater_, std::move(*race), key.player);
}

Task<> RaceHook::deal(const ModeTerms&, ProgressRecord&) { throw not_in_race(); }

}  // namespace stonecutter::service
