#pragma once

#include <chrono>

#include "evidence/ids.h"
#include "service/limits.h"
#include "service/ports/writes.h"
#include "service/views/games.h"
#include "stonecutter/v1/race.pb.h"

namespace stonecutter::service {

// One race as it was read, and the changes made to it since. It reads and stores nothing itself:
// the RaceUpdater commits it, which fails if another change came first.
class Race {
 public:
  // A new one, with nobody in it.
  Race(const HostedGame& game, int size, bool rated, Time now, Id id = evidence::new_id());
  Race(RaceRecord record, const Games& games);

  [[nodiscard]] Id id() const { return record_.id; }
  [[nodiscard]] GameNumber game() const { return game_; }
  // Without players' names, and still counting down once it runs.
  [[nodiscard]] const v1::Race& stored() const { return state_; }
  [[nodiscard]] v1::Race as_of(Time now) const;
  [[nodiscard]] const std::vector<LevelNumber>& levels() const { return record_.levels; }
  [[nodiscard]] std::vector<Id> players() const;
  [[nodiscard]] Time start_time() const;
  [[nodiscard]] Time end_time() const;

  [[nodiscard]] bool is_waiting() const { return state_.state() == v1::RACE_STATE_WAITING; }
  [[nodiscard]] bool is_full() const { return state_.racers_size() == state_.size(); }
  [[nodiscard]] bool has_ended() const { return state_.state() >= v1::RACE_STATE_FINISHED; }
  [[nodiscard]] bool is_canceled() const { return state_.state() == v1::RACE_STATE_CANCELED; }
  [[nodiscard]] bool should_be_erased(Time now) const {
    return is_canceled() && !record_.code && is_due(now);
  }
  // When it was opened, or its countdown began.
  [[nodiscard]] Time last_step() const;
  [[nodiscard]] bool is_due(Time now) const { return record_.due && *record_.due <= now; }
  // Whether it goes on, and they have not left it.
  [[nodiscard]] bool includes(Id player) const;
  [[nodiscard]] bool has_finished(Id player) const;
  [[nodiscard]] rules::Phase phase_of(Id player, Time now) const;

  void join(Id player, Time now);
  void leave(Id player, Time now);
  void miss(Id player, Time now);
  void beat_level(Id player, Time timed, Time now);

  // The RaceUpdater takes the next steps as it commits.
  void ask_to_start() { start_asked_ = true; }
  // For a race that a wrong clock has left waiting for its time.
  void cut_short() { cut_short_ = true; }
  [[nodiscard]] bool should_start() const;
  [[nodiscard]] bool should_end(Time now) const;

  // Whether ending it now would say anything about its racers' skill.
  [[nodiscard]] bool was_contested(Time now) const;
  // Each racer is given a run.
  void count_down(std::vector<LevelNumber> levels, bool from_catalogue,
                  const std::vector<RatingRecord>& ratings, Time now);
  // Returns the result, which may be added to until `announce_result`. Levels that nobody has been
  // shown go back to the reserve.
  v1::Race& end(Time now);
  void announce_result();
  void let_code_lapse();

  std::vector<Write>& writes() { return writes_; }
  [[nodiscard]] const std::vector<RaceEventRecord>& new_events() const { return events_; }
  // All the writes, the race's own included.
  std::vector<Write> take_writes();

 private:
  v1::Racer& racer(Id player);
  [[nodiscard]] bool has_moves() const;
  void add_event(v1::RaceEvent event, Id player, Time time);

  RaceRecord record_;
  v1::Race state_;
  GameNumber game_;
  std::vector<RaceEventRecord> events_;
  std::vector<Write> writes_;
  bool start_asked_ = false;
  bool cut_short_ = false;
};

}  // namespace stonecutter::service
