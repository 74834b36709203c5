// See docs/scaling.md.
#include <iostream>

#include <fmt/core.h>

#include "bench/load/rig.h"
#include "support/postgres.h"
#include "support/proxy.h"

namespace stonecutter::bench {
namespace {

constexpr Seconds kSpell{15};

// The rows that a move writes, with nothing judged or locked: a miss two times in three, and a win.
constexpr const char* kMoveWrites = R"(
\set player :client_id + 1
\set won random(1, 3)
BEGIN;
INSERT INTO moves SELECT player, run, 1, turn, level, game, mode, tries, chain, chain FROM progress WHERE player = :player AND game = 1 AND mode = 1;
UPDATE progress SET turn = turn + 1, moved = moved + 1 WHERE player = :player AND game = 1 AND mode = 1;
\if :won = 1
UPDATE recent_levels SET numbers = repeat('1234', 100)::bytea WHERE player = :player AND game = 1 AND mode = 1;
UPDATE runs SET score = score + 1 WHERE id = :player;
UPDATE scores SET points = points + 1, commit_order = nextval('orders') WHERE player = :player AND run = :player AND board = 1;
UPDATE scores SET points = points + 1, commit_order = nextval('orders') WHERE player = :player AND run = :player AND board = 2;
INSERT INTO changes (kind, subject) VALUES (0, 1), (0, 2);
\endif
COMMIT;
)";

constexpr const char* kPgbenchRows = R"(
    INSERT INTO progress SELECT n, 0, NULL, n, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 2, 5, 0, 0, 0, 0, sha256('') FROM generate_series(1, 64) n;
    INSERT INTO recent_levels SELECT n, 1, 1, '' FROM generate_series(1, 64) n;
    INSERT INTO runs SELECT n, n, 0, 0, NULL, NULL, NULL, 1, 1, 0, 0, 1, 1, 0, 0, 1, sha256('') FROM generate_series(1, 64) n;
    INSERT INTO scores (player, run, game, board, reached, commit_order, points)
    SELECT n, n, 1, board, 0, 0, 0 FROM generate_series(1, 64) n, generate_series(1, 2) board;
    ANALYZE)";

double pgbench_rate(const test::Postgres& database) {
  database.query(kPgbenchRows);
  const test::Exit exit =
      test::Process(
          test::Postgres::command("pgbench", {"--no-vacuum", "--protocol=prepared", "--client=64",
                                              "--time=15", "--file=-", database.url()}),
          kMoveWrites)
          .wait();
  if (exit.status != 0) throw std::runtime_error(exit.err);
  return std::stod(exit.out.substr(exit.out.find("tps = ") + sizeof "tps ="));
}

// With one player, so that no move shares its trips.
double trips_for_a_move(const test::Postgres& database) {
  test::Proxy proxy(database.address());
  Rig rig({.players = 1, .database = database.url(proxy.url()) + "?sslmode=disable"});
  Load::Callers callers = rig.callers(Protocol::kBinary, 1);
  const auto play = [&](int moves) {
    for (int i = 0; i < moves; ++i)
      rig.for_each(1, [&](std::size_t) {
        return service::ignoring_result(rig.players()[0].move(callers[0], 0));
      });
  };
  play(1'000);
  const int before = proxy.round_trips();
  play(1'000);
  return (proxy.round_trips() - before) / 1e3;
}

}  // namespace

void measure_replica() {
  const test::Postgres database;
  const auto stored_bytes = [&] {
    return std::stod(database.query("SELECT pg_database_size(current_database())"));
  };
  const auto logged_bytes = [&] {
    return std::stod(database.query("SELECT pg_current_wal_lsn() - '0/0'"));
  };
  std::cout << "| | |\n| --- | --- |\n";
  {
    Rig rig({.players = kConnections, .database = database.url()});
    rig.flat_out(rig.callers(Protocol::kBinary), rig.moves(), Seconds(2));
    const auto totals = [&] {
      return std::array{cpu_seconds(rig.server().process.id()), cpu_seconds(database.process_id()),
                        stored_bytes(), logged_bytes()};
    };
    const auto before = totals();
    const double rate = rig.flat_out(rig.callers(Protocol::kBinary), rig.moves(), kSpell);
    const auto each = [&, now = totals()](std::size_t i) {
      return (now[i] - before[i]) / (rate * kSpell.count());
    };
    std::cout << fmt::format(
        "| moves a second | {:.0f} |\n| CPU for a move, in the replica | {:.0f} µs |\n| CPU for a "
        "move, in PostgreSQL | {:.0f} µs |\n"
        "| stored for a move, with indexes, runs and scores | {:.0f} bytes |\n| WAL for a move | "
        "{:.0f} bytes |\n",
        rate, 1e6 * each(0), 1e6 * each(1), each(2), each(3));
  }
  std::cout << fmt::format("| pgbench, the same writes a second | {:.0f} |\n",
                           pgbench_rate(database));
  std::cout << fmt::format("| round trips for a move alone | {:.2f} |\n",
                           trips_for_a_move(test::Postgres()));
}

}  // namespace stonecutter::bench
