#include "bench/methods/world.h"

#include <thread>

#include "bench/seed/seeder.h"
#include "support/issuer.h"

namespace stonecutter::bench {
namespace {

// At the usual size, most lists already fill a page. Nobody has played shapes.
Setup setup_at(int times, const std::string& program, const test::TempFolder& files) {
  const auto seed = [times](Seeder& seeder) {
    seeder.reserve_levels(10 * times);
    seeder.add_crowd({.weeks = World::kCrowdedWeeks, .players_a_week = 12 * times});
    seeder.flag_runs(60 * times);
    seeder.add_audit_events(100 * times);
    for (std::size_t number = 0; number < World::kVeterans; ++number) {
      seeder.add_veteran(
          number, {.runs = 60 * times, .wins_a_run = 2, .weeks = 15 * times, .races = 3 * times});
    }
  };
  return {.levels_per_game = 400 * static_cast<std::size_t>(times),
          .release = program,
          .seed = seed,
          .flags = {"--identity-jwks", files.write("keys.json", test::jwks_of({0})),
                    "--identity-issuer", "studio", "--identity-audience", "game"}};
}

}  // namespace

World::World(int times, const std::string& program) : rig_(setup_at(times, program, files_)) {}

void World::tell(std::string_view method, std::string_view token, const std::string& json) {
  rig_.run(caller().served(request_of(method, token, json)));
}

void World::measure(std::string method, bool streams) {
  method_ = std::move(method);
  streams_ = streams;
}

Cost World::time(std::string_view token, const std::string& json) {
  const Request request = request_of(method_, token, json);
  std::size_t bytes = 0;
  const auto take = [&](std::string_view message) {
    bytes += message.size();
    return true;
  };
  const double seconds = timed([&] {
    if (streams_) {
      rig_.run(caller().stream(request, take));
    } else {
      take(reply_ = rig_.run(caller().served(request)));
    }
  })();
  return {seconds, static_cast<double>(bytes)};
}

Player World::next_to_delete() {
  if (++deleted_ == kVeterans) throw std::logic_error("too few players were seeded to delete");
  return veteran(deleted_);
}

void World::wait_for_rest() {
  constexpr std::chrono::milliseconds kStill{300};
  const auto limit = after(Stopwatch::now(), Seconds(10));
  const auto used = [&] { return cpu_seconds(rig_.server().process.id()); };
  for (double before = -1; before < used() && Stopwatch::now() < limit;) {
    before = used();
    std::this_thread::sleep_for(kStill);
  }
}

Player World::veteran(int number) {
  Player who(crib(), static_cast<std::size_t>(number), v1::GAME_BIRDS, v1::MODE_ENDLESS);
  sign_in(who);
  return who;
}

}  // namespace stonecutter::bench
