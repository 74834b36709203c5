#include "bench/load/rig.h"

#include <csignal>

#include <unistd.h>

#include "bench/seed/seeder.h"
#include "cli/support/games.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/connection.h"
#include "store/sqlite/sqlite_store.h"

namespace stonecutter::bench {

namespace {

std::vector<std::string> programs_of(const Setup& setup) {
  if (std::ranges::count(setup.games, v1::GAME_CUSTOM) == 0) return {};
  return {test::built("gridlock")};
}

}  // namespace

Setup ten_times(Setup setup) {
  setup.players *= 10;
  setup.levels_per_game *= 10;
  return setup;
}

Rig::Rig(Setup setup)
    : setup_(std::move(setup)),
      crib_(cli::ProgramGames({programs_of(setup_)}).after(cli::built_in_games()),
            setup_.levels_per_game) {
  if (!setup_.release.empty() || setup_.seed) {
    crib_.stock_schema_1(folder_ / "data");
    if (setup_.seed) Seeder::fill(folder_ / "data", crib_, setup_.seed);
  } else {
    const auto store = setup_.database.empty() ? store::open_sqlite_store(folder_ / "data")
                                               : store::open_postgres_store(setup_.database);
    run(crib_.stock(*store));
  }
  restart();
  // A seeded history stands for one that was learned from long ago.
  if (setup_.seed && setup_.release.empty()) {
    store::SqliteConnection(data_file("stonecutter.db"), store::SqliteConnection::Access::kWrite)
        .run("UPDATE learner SET revision = revision + 1, last_move = judged_after");
  }
  for (std::size_t i = 0; i < setup_.players; ++i) {
    const std::size_t game = setup_.mode == v1::MODE_RACE ? 0 : i % setup_.games.size();
    players_.emplace_back(crib_, i, setup_.games[game], setup_.mode);
  }
  for_each_player(&Player::sign_up);
}

void Rig::stop() {
  if (!server_) return;
  thaw();
  server_->process.signal(SIGTERM);
  server_->process.wait();
  server_.reset();
}

void Rig::restart(const test::Words& flags) {
  stop();
  test::Words all{"--rate-limit", setup_.rate_limit ? "on" : "off"};
  if (!setup_.database.empty()) all.insert(all.end(), {"--database", setup_.database});
  for (const std::string& program : programs_of(setup_))
    all.insert(all.end(), {"--game-program", program});
  all.insert(all.end(), setup_.flags.begin(), setup_.flags.end());
  all.insert(all.end(), flags.begin(), flags.end());
  server_.emplace(folder_ / "data", all, setup_.environment,
                  setup_.release.empty() ? test::built("stonecutter") : setup_.release);
}

void Rig::freeze() const { server().process.signal(SIGSTOP); }

void Rig::thaw() const { server().process.signal(SIGCONT); }

Trial Rig::alone(Trial trial) const {
  freeze();
  return [this, trial = std::move(trial)] {
    thaw();
    const double result = trial();
    freeze();
    return result;
  };
}

Load::Callers Rig::callers(Protocol protocol, std::size_t count) {
  return connect(protocol == Protocol::kGrpc ? server().grpc : server().http, protocol, count);
}

Load::Step Rig::moves() {
  return [this](Callers& callers, std::size_t i) {
    const std::size_t share = (players_.size() - i + callers.size() - 1) / callers.size();
    return players_[i + (callers.size() * random_.below(share))].move(callers[i]);
  };
}

void Rig::play(int moves_each) {
  for (int round = 0; round < moves_each; ++round) {
    for_each_player([](Player& player, Caller& caller) {
      return service::ignoring_result(player.move(caller));
    });
  }
}

double Rig::moves_unlearned() const {
  store::SqliteConnection database(data_file("stonecutter.db"),
                                   store::SqliteConnection::Access::kRead);
  if (database.value<int>("PRAGMA user_version") < 2) return 0;
  return database.value<double>(
      "SELECT 1.0 * max(number) - (SELECT coalesce(max(last_move), 0) FROM learner) FROM moves");
}

void Rig::wait_for_learner() {
  thaw();
  while (moves_unlearned() > 0) run(pause_for(Seconds(0.1)));
}

// More connections than usual make larger commits, and so a shorter wait.
void Rig::for_each_player(const std::function<Task<>(Player&, Caller&)>& work) {
  Callers own = callers(Protocol::kBinary, 8 * kConnections);
  // NOLINTNEXTLINE(cppcoreguidelines-avoid-capturing-lambda-coroutines): it ends within `for_each`
  for_each(own.size(), [&](std::size_t i) -> Task<> {
    for (std::size_t at = i; at < players_.size(); at += own.size())
      co_await work(players_[at], own[i]);
  });
}

std::string Rig::admin_token() const {
  return test::lines_of(test::contents_of(data_file("admin.token"))).at(0);
}

void Rig::forget_peak() const {
  // See proc_pid_clear_refs(5).
  std::ofstream file(fmt::format("/proc/{}/clear_refs", server().process.id()));
  if (!(file << "5" << std::flush)) throw std::runtime_error("cannot reset the peak of memory");
}

double Rig::memory_figure(std::string_view label) const {
  const std::string status =
      test::contents_of(fmt::format("/proc/{}/status", server().process.id()));
  return 1'024 * std::stod(status.substr(status.find(label) + label.size()));
}

double cpu_seconds(pid_t process) {
  const std::string stat = test::contents_of(fmt::format("/proc/{}/stat", process));
  std::istringstream fields(stat.substr(stat.rfind(')') + 1));
  double ticks = 0;
  // The 14th to the 17th are its own time and that of its children that have ended.
  std::string field;
  for (int number = 3; number <= 17 && fields >> field; ++number)
    ticks += number >= 14 ? std::stod(field) : 0;
  double seconds = ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
  std::istringstream children(
      test::contents_of(fmt::format("/proc/{0}/task/{0}/children", process)));
  for (pid_t child = 0; children >> child;) seconds += cpu_seconds(child);
  return seconds;
}

}  // namespace stonecutter::bench
