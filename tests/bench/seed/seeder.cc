#include "bench/seed/seeder.h"

#include <fmt/core.h>

#include "bench/load/player.h"
#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "evidence/timestamps.h"
#include "stonecutter/v1/race.pb.h"
#include "store/sql/columns.h"
#include "store/sqlite/schema.h"
#include "wire/game_names.h"

namespace stonecutter::bench {
namespace {

using evidence::format_id;
using evidence::Id;
using evidence::Time;
using evidence::timestamp_of;

// The same all through a benchmark, even one that runs into a Monday.
evidence::Day monday_before(int weeks_ago) {
  static const evidence::Day today = evidence::day_of(service::SystemClock().now());
  return evidence::monday_of(today) - std::chrono::weeks(weeks_ago);
}

// Of so many spread evenly over past weeks, oldest first. Sundays are left for runs to end in.
Time spread(std::int64_t index, std::int64_t count, int weeks) {
  constexpr Time::duration kOpen = std::chrono::days(6);
  return monday_before(weeks - static_cast<int>(index * weeks / count)) +
         (kOpen * (index * weeks % count) / count);
}

}  // namespace

Seeder::Seeder(const std::string& folder, const Crib& crib)
    : tables_{{std::filesystem::path(folder) / store::kDatabaseFile,
               store::SqliteConnection::Access::kWrite},
              SeedLevels(crib)} {}

void Seeder::fill(const std::string& folder, const Crib& crib,
                  const std::function<void(Seeder&)>& seed) {
  Seeder seeder(folder, crib);
  store::SqliteConnection& database = seeder.tables_.database;
  database.run_script("PRAGMA journal_mode = OFF; BEGIN");
  seed(seeder);
  // Later scores and flags are ordered after the feed's last row.
  database.run("INSERT INTO changes VALUES (?1, 0, 0)", seeder.tables_.next());
  database.run_script("COMMIT; PRAGMA journal_mode = WAL");
}

void Seeder::reserve_levels(int per_band) {
  for (const int number : tables_.levels.reserve(per_band)) {
    tables_.database.run("UPDATE levels SET purpose = 3, secret_until = ?2 WHERE number = ?1",
                         number, Time::max());
  }
}

void Seeder::add_crowd(const Crowd& crowd) {
  const int players = crowd.weeks * crowd.players_a_week;
  for (int i = 0; i < players; ++i) {
    const Time time = spread(i, players, crowd.weeks);
    Career career(tables_, add_stranger(time), crowd.game, rules::Mode::kEndless);
    career.begin_run(time);
    career.play(rules::Event::kWin);
    career.save_run();
    career.save_progress();
  }
}

void Seeder::add_veteran(std::size_t number, const History& history) {
  const Id player = add_player(evidence::sha256("stonecutter.device:" + secret_of(number)),
                               monday_before(history.weeks));
  Career endless(tables_, player, v1::GAME_BIRDS, rules::Mode::kEndless);
  for (int run = 0; run < history.runs; ++run) {
    endless.begin_run(spread(run, history.runs, history.weeks));
    for (int win = 0; win < history.wins_a_run; ++win) {
      endless.play(rules::Event::kMiss);
      endless.play(rules::Event::kWin);
    }
    endless.play(rules::Event::kResign);
    endless.save_run();
    endless.play(rules::Event::kSkip);
  }
  endless.save_progress();

  if (history.races == 0) return;
  Career racing(tables_, player, v1::GAME_BIRDS, rules::Mode::kRace);
  for (int race = 0; race < history.races; ++race)
    add_race(racing, player, spread(race, history.races, history.weeks));
  racing.save_progress();
}

void Seeder::flag_runs(int count) {
  tables_.database.run(R"(
      UPDATE runs SET flag = 'by turn 1, it is simulated', flag_order = id
      WHERE id IN (SELECT id FROM runs ORDER BY id LIMIT ?1))",
                       count);
}

void Seeder::add_audit_events(int count) {
  tables_.database.run(R"(
      INSERT INTO audit
      SELECT NULL, created, 'UnbanPlayer', id, NULL, '', 'simulated' FROM players LIMIT ?1)",
                       count);
}

Id Seeder::add_player(const std::string& secret_hash, Time created) {
  const Id id = tables_.next();
  tables_.database.run("INSERT INTO players VALUES (?1, 'Simulated ' || ?1, ?2)", id, created);
  tables_.database.run("INSERT INTO devices VALUES (?1, ?1, ?2, ?3, 0)", id,
                       store::Blob{secret_hash}, created);
  return id;
}

Id Seeder::add_stranger(Time created) {
  return add_player(evidence::to_bytes({0, 0, 0, tables_.next()}), created);
}

// An unrated race of two, in which both beat every level and the stranger is a second behind.
void Seeder::add_race(Career& winner, Id player, Time time) {
  const Id id = tables_.next();
  const Id stranger = add_stranger(time);
  Career loser(tables_, stranger, v1::GAME_BIRDS, rules::Mode::kRace);
  const std::array field{std::pair(&winner, player), std::pair(&loser, stranger)};
  const Time start = time + std::chrono::seconds(5);
  winner.begin_run(start, id);
  loser.begin_run(start + std::chrono::seconds(1), id);

  v1::Race race;
  race.set_id(format_id(id));
  race.set_game(v1::GAME_BIRDS);
  race.set_state(v1::RACE_STATE_FINISHED);
  race.set_host_id(format_id(player));
  race.set_size(static_cast<int>(field.size()));
  race.set_from_catalogue(true);
  *race.mutable_create_time() = timestamp_of(time);
  *race.mutable_start_time() = timestamp_of(start);

  std::vector<v1::RaceEvent> events;
  const auto add_event = [&](Time when, Id of = evidence::kNoId) -> v1::RaceEvent& {
    v1::RaceEvent& event = events.emplace_back();
    race.set_last_event(race.last_event() + 1);
    event.set_number(race.last_event());
    *event.mutable_time() = timestamp_of(when);
    event.set_player_id(format_id(of));
    return event;
  };
  for (const auto& [career, racer] : field) add_event(time, racer).mutable_joined();
  *add_event(time).mutable_countdown()->mutable_start_time() = race.start_time();

  std::vector<service::LevelNumber> numbers;
  for (int beaten = 1; beaten <= rules::kRaceFormat.levels; ++beaten) {
    const SeedLevel& level = tables_.levels.deal(v1::GAME_BIRDS, rules::window_after(beaten));
    numbers.push_back(level.number);
    race.add_level_ids(level.message->id());
    for (const auto& [career, racer] : field) {
      career->put_on(level);
      career->play(rules::Event::kWin);
      auto& win = *add_event(career->time(), racer).mutable_level_beaten();
      win.set_levels_beaten(beaten);
      *win.mutable_win_time() = timestamp_of(career->time());
    }
  }
  for (const auto& [career, racer] : field) {
    v1::Racer& result = *race.add_racers();
    result.set_player_id(format_id(racer));
    result.set_place(race.racers_size());
    result.set_levels_beaten(rules::kRaceFormat.levels);
    *result.mutable_last_win_time() = timestamp_of(career->time());
    result.set_run_id(format_id(career->run()));
    career->save_run(result.place());
  }
  loser.save_progress();
  *race.mutable_end_time() = timestamp_of(loser.time());
  v1::RaceEvent& last = add_event(loser.time());
  *last.mutable_result() = race;

  tables_.database.run("INSERT INTO races VALUES (?1, NULL, ?2, NULL, ?3, ?4)", id,
                       race.last_event(), store::Blob{store::pack_numbers(numbers)},
                       store::Blob{race.SerializeAsString()});
  for (const v1::RaceEvent& event : events) {
    tables_.database.run("INSERT INTO race_events VALUES (NULL, ?1, ?2, ?3)", id, event.number(),
                         store::Blob{event.SerializeAsString()});
  }
}

std::string past_board(v1::Game game, int weeks_ago) {
  return evidence::BoardScope{monday_before(weeks_ago), evidence::BoardKind::kWeekly}.name(
      wire::game_name(game));
}

}  // namespace stonecutter::bench
