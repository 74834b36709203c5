#include "service/races/race.h"

#include <algorithm>
#include <functional>

#include "evidence/places.h"
#include "rules/run/race_clock.h"
#include "service/api/fields.h"
#include "service/races/ratings.h"
#include "service/support/short_codes.h"
#include "wire/game_names.h"

namespace stonecutter::service {

constexpr std::chrono::seconds kCountdown{5};
// Long enough for a shared link to show the result. Codes are short, so they are used again.
constexpr std::chrono::days kCodeAfterlife{1};
constexpr std::chrono::days kCanceledAfterlife{2};
constexpr std::size_t kRaceCodeLength = 6;
// Another replica may show the first level so much sooner than this one would.
constexpr std::chrono::seconds kStartMargin{1};
// A server that runs ends a race on time. So much later, it was down, or its clock has jumped.
constexpr std::chrono::hours kFarTooLate{1};

Race::Race(const HostedGame& game, int size, bool rated, Time now, Id id)
    : record_{.id = id, .code = new_short_code(kRaceCodeLength), .due = now + kLongestLobbyWait},
      game_(game.number) {
  state_.set_id(format_id(record_.id));
  state_.set_code(*record_.code);
  wire::set_game(state_, game.name());
  state_.set_state(v1::RACE_STATE_WAITING);
  state_.set_rated(rated);
  state_.set_size(size);
  *state_.mutable_create_time() = timestamp_of(now);
  *state_.mutable_end_time() = timestamp_of(*record_.due);
}

Race::Race(RaceRecord record, const Games& games)
    : record_(std::move(record)),
      state_(stored_message<v1::Race>(record_.message)),
      game_(games.number_of(wire::game_name_in(state_))) {
  wire::fill_in_game_name(state_);
}

Time Race::start_time() const { return time_of(state_.start_time()); }
Time Race::end_time() const { return time_of(state_.end_time()); }

Time Race::last_step() const {
  return state_.has_start_time() ? start_time() - kCountdown : time_of(state_.create_time());
}

v1::Race Race::as_of(Time now) const {
  v1::Race race = state_;
  if (race.state() == v1::RACE_STATE_COUNTDOWN && start_time() <= now)
    race.set_state(v1::RACE_STATE_RUNNING);
  return race;
}

std::vector<Id> Race::players() const {
  std::vector<Id> ids;
  for (const v1::Racer& own : state_.racers()) ids.push_back(parse_id(own.player_id()));
  return ids;
}

bool Race::includes(Id player) const {
  const v1::Racer* own = evidence::racer_in(state_, player);
  return !has_ended() && own != nullptr && !own->left();
}

bool Race::has_finished(Id player) const {
  const v1::Racer* own = evidence::racer_in(state_, player);
  return own != nullptr && own->levels_beaten() == rules::kRaceFormat.levels;
}

rules::Phase Race::phase_of(Id player, Time now) const {
  if (!includes(player) || has_finished(player) || end_time() <= now)
    return rules::Phase::kFinished;
  return is_waiting() || now < start_time() ? rules::Phase::kWaiting : rules::Phase::kPlaying;
}

void Race::join(Id player, Time now) {
  state_.add_racers()->set_player_id(format_id(player));
  if (!state_.rated() && state_.host_id().empty()) state_.set_host_id(format_id(player));
  v1::RaceEvent event;
  event.mutable_joined();
  add_event(std::move(event), player, now);
}

void Race::leave(Id player, Time now) {
  writes_.emplace_back(FreeSeat{player, id()});
  if (is_waiting()) {
    auto& racers = *state_.mutable_racers();
    racers.erase(std::ranges::find(racers, format_id(player), &v1::Racer::player_id));
    if (!state_.rated()) state_.set_host_id(racers.empty() ? "" : racers[0].player_id());
  } else {
    racer(player).set_left(true);
    writes_.emplace_back(PlaceRun{player, parse_id(racer(player).run_id()), 0, now});
    evidence::assign_places(state_);
  }
  v1::RaceEvent event;
  event.mutable_left()->set_host_id(state_.host_id());
  add_event(std::move(event), player, now);
}

void Race::miss(Id player, Time now) {
  racer(player).set_misses(racer(player).misses() + 1);
  v1::RaceEvent event;
  event.mutable_miss();
  add_event(std::move(event), player, now);
}

void Race::beat_level(Id player, Time timed, Time now) {
  v1::Racer& own = racer(player);
  own.set_levels_beaten(own.levels_beaten() + 1);
  *own.mutable_last_win_time() = timestamp_of(timed);
  v1::RaceEvent event;
  event.mutable_level_beaten()->set_levels_beaten(own.levels_beaten());
  *event.mutable_level_beaten()->mutable_win_time() = own.last_win_time();
  evidence::assign_places(state_);
  add_event(std::move(event), player, now);
}

bool Race::should_start() const {
  return is_waiting() && state_.racers_size() >= kFewestRacers &&
         (is_full() || start_asked_ || state_.rated());
}

bool Race::should_end(Time now) const {
  const auto is_racing = [&](Id player) { return includes(player) && !has_finished(player); };
  // A rated race has no host, so one that could not start as it was matched never will.
  if (is_waiting() && state_.rated()) return true;
  return !has_ended() && (cut_short_ || is_due(now) || std::ranges::none_of(players(), is_racing));
}

bool Race::has_moves() const {
  return std::ranges::any_of(
      state_.racers(), [](const v1::Racer& own) { return own.misses() + own.levels_beaten() > 0; });
}

bool Race::was_contested(Time now) const {
  if (std::ranges::any_of(players(), std::bind_front(&Race::has_finished, this))) return true;
  return !cut_short_ && now < end_time() + kFarTooLate &&
         (has_moves() || std::ranges::any_of(state_.racers(), &v1::Racer::left));
}

void Race::count_down(std::vector<LevelNumber> levels, bool from_catalogue,
                      const std::vector<RatingRecord>& ratings, Time now) {
  record_.levels = std::move(levels);
  record_.due = now + kCountdown + Time::duration(rules::kLongestRace);
  state_.set_state(v1::RACE_STATE_COUNTDOWN);
  state_.set_from_catalogue(from_catalogue);
  *state_.mutable_start_time() = timestamp_of(now + kCountdown);
  *state_.mutable_end_time() = timestamp_of(*record_.due);
  for (const RatingRecord& rating : ratings) {
    *racer(rating.player).mutable_rating() = to_message(rating, now);
    racer(rating.player).set_run_id(format_id(evidence::new_id()));
  }
  evidence::assign_places(state_);
  v1::RaceEvent event;
  *event.mutable_countdown()->mutable_start_time() = state_.start_time();
  *event.mutable_countdown()->mutable_end_time() = state_.end_time();
  event.mutable_countdown()->set_from_catalogue(from_catalogue);
  add_event(std::move(event), kNoId, now);
}

v1::Race& Race::end(Time now) {
  const Time time = std::min(now, end_time());
  const bool unplayed = is_waiting() || (now + kStartMargin < start_time() && !has_moves());
  // Those who walk out of a rated race are placed all the same.
  const bool canceled = is_waiting() || (unplayed && (cut_short_ || !state_.rated()));
  int shown = unplayed && !cut_short_ ? 0 : 1;
  for (v1::Racer& own : *state_.mutable_racers()) {
    const Id player = parse_id(own.player_id());
    const Id run = parse_id(own.run_id());
    writes_.emplace_back(FreeSeat{player, id()});
    if (run == kNoId) continue;
    if (canceled) {
      writes_.emplace_back(DropRun{player, run});
      own.clear_run_id();
      own.clear_place();
    } else {
      writes_.emplace_back(PlaceRun{player, run, own.place(), time});
      if (!unplayed) shown = std::max(shown, own.levels_beaten() + 1);
    }
  }
  for (int place = 0; const LevelNumber level : std::exchange(record_.levels, {})) {
    if (place++ >= shown) {
      writes_.emplace_back(ReturnToReserve{level});
      continue;
    }
    writes_.emplace_back(RevealLevel{level, time});
    if (!canceled) record_.levels.push_back(level);
  }
  state_.set_state(canceled ? v1::RACE_STATE_CANCELED : v1::RACE_STATE_FINISHED);
  *state_.mutable_end_time() = timestamp_of(time);
  record_.due = time + kCodeAfterlife;
  return state_;
}

void Race::announce_result() {
  v1::RaceEvent event;
  *event.mutable_result() = state_;
  event.mutable_result()->set_last_event(state_.last_event() + 1);
  add_event(std::move(event), kNoId, end_time());
}

void Race::let_code_lapse() {
  record_.code.reset();
  record_.due = is_canceled() ? std::optional(end_time() + kCanceledAfterlife) : std::nullopt;
  state_.clear_code();
}

std::vector<Write> Race::take_writes() {
  record_.message = state_.SerializeAsString();
  // Its precondition is the likeliest to fail, so it goes first.
  writes_.insert(writes_.begin(), SaveRace{record_, events_});
  return std::exchange(writes_, {});
}

v1::Racer& Race::racer(Id player) {
  auto& racers = *state_.mutable_racers();
  const auto found = std::ranges::find(racers, format_id(player), &v1::Racer::player_id);
  invariant(found != racers.end(), "only its racers change a race");
  return *found;
}

void Race::add_event(v1::RaceEvent event, Id player, Time time) {
  state_.set_last_event(++record_.last_event);
  event.set_number(record_.last_event);
  event.set_player_id(format_id(player));
  *event.mutable_time() = timestamp_of(time);
  events_.push_back({id(), event.number(), event.SerializeAsString()});
}

}  // namespace stonecutter::service
