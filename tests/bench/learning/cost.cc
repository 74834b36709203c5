// What the learner costs the built server: see docs/difficulty.md.
#include "bench/load/rig.h"
#include "store/sqlite/connection.h"

namespace stonecutter::bench {

void measure_learner() {
  constexpr int kRounds = 7;
  constexpr Seconds kSteadyTime{20};
  Rig rig({.players = kPlayers});
  rig.play(kHistory);
  store::SqliteConnection database(rig.data_file("stonecutter.db"),
                                   store::SqliteConnection::Access::kWrite);
  // Only the server may checkpoint.
  database.instead_of_checkpoints([](int) {});
  const auto cpu = [&] { return cpu_seconds(rig.server().process.id()); };

  double running = 0;
  double stopped = 0;
  const auto flat_out = [&] {
    return rig.flat_out(rig.callers(Protocol::kJson), rig.moves(), 2 * kTrial);
  };
  // While its table is away, the learner only tries again once a second.
  const auto without_learner = [&] {
    database.run("ALTER TABLE learned_games RENAME TO away");
    stopped = flat_out();
    database.run("ALTER TABLE away RENAME TO learned_games");
    rig.run(pause_for(Seconds(1)));
    return stopped;
  };
  const std::vector<double> rates = medians(
      kRounds,
      {without_learner, [&] { return running = flat_out(); }, [&] { return running / stopped; }});

  const double backlog = rig.moves_unlearned();
  const double cpu_before = cpu();
  const double catching_up = timed([&] { rig.wait_for_learner(); })();
  const double cpu_each = (cpu() - cpu_before) / backlog;

  fmt::print("| measure | result |\n| --- | --- |\n");
  fmt::print(
      "| moves flat out, against the same with the learner stopped | {:.0f}% ({:.0f} a second "
      "against {:.0f}) |\n",
      100 * rates[2], rates[1], rates[0]);
  fmt::print(
      "| catching up afterwards on {:.0f} moves | {:.0f} a second, at {:.0f} µs of CPU each |\n",
      backlog, backlog / catching_up, 1e6 * cpu_each);
  for (const double rate : {2'000, 4'000}) {
    Load::Callers callers = rig.callers(Protocol::kJson);
    Latencies served;
    rig.at_rate(callers, rig.moves(), rate, kSteadyTime, served);
    fmt::print("| how far behind it is after {} s of {} moves a second | {:.1f} s |\n",
               kSteadyTime.count(), rate, rig.moves_unlearned() / rate);
  }
}

}  // namespace stonecutter::bench
