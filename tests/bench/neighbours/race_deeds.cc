// Deeds with races and their streams.
#include "bench/neighbours/deeds.h"
#include "stonecutter/v1/race_service.pb.h"

namespace stonecutter::bench::deeds {
namespace {

constexpr std::size_t kStreamsEach = 16;

// Returns a request's JSON with the new race's code.
Task<std::string> open_lobby(Caller& caller, const Player& host, int size) {
  const auto created = co_await caller.call<v1::CreateRaceResponse>(
      request_of("RaceService/CreateRace", host.token(),
                 fmt::format(R"({{"game": "GAME_BIRDS", "size": {}}})", size)));
  co_return fmt::format(R"({{"code": "{}"}})", created.race().code());
}

Task<> leave(Caller& caller, const Player& guest) {
  return make(caller, request_of("RaceService/LeaveRace", guest.token()));
}

Task<> join(Caller& caller, const Player& guest, const std::string& lobby) {
  return make(caller, request_of("RaceService/JoinRace", guest.token(), lobby));
}

// Two guests who fill a race and leave it. A call that is refused is made again.
class Abandoners {
 public:
  explicit Abandoners(Neighbour& neighbour) : guests_(neighbour.guests(2)) {}

  Task<> make_next_call(Caller& caller) {
    const std::size_t step = calls_ % kCallsARound;
    if (step == 0) lobby_ = co_await open_lobby(caller, guests_[0], 2);
    if (step == 1) co_await join(caller, guests_[1], lobby_);
    if (step >= 2) co_await leave(caller, guests_[step - 2]);
    ++calls_;
  }

  [[nodiscard]] std::size_t rounds() const { return calls_ / kCallsARound; }

 private:
  static constexpr std::size_t kCallsARound = 4;

  std::vector<Player> guests_;
  std::string lobby_;
  std::size_t calls_ = 0;
};

// Of two new honest players, who stay in it.
v1::Race find_rated_race(Neighbour& neighbour, std::size_t first_number) {
  v1::FindRaceResponse found;
  for (const std::size_t number : {first_number, first_number + 1}) {
    Caller caller = neighbour.honest_caller();
    Player player(neighbour.rig().crib(), number, v1::GAME_BIRDS, v1::MODE_RACE);
    neighbour.run(player.sign_up(caller));
    found = neighbour.run(caller.call<v1::FindRaceResponse>(
        request_of("RaceService/FindRace", player.token(), R"({"game": "GAME_BIRDS"})")));
  }
  if (!found.has_race()) throw std::runtime_error("two searchers were not matched");
  return found.race();
}

Task<> join_and_leave(Caller& caller, const Player& guest, const std::string& lobby) {
  co_await join(caller, guest, lobby);
  co_await leave(caller, guest);
}

// Until its first message has come.
Task<> open_watch(Caller& caller, const Request& watch) {
  co_await caller.open_stream(watch);
  co_await caller.next_message();
}

}  // namespace

void seed_reserve(Seeder& seeder) {
  seeder.reserve_levels(service::StockTargets().reserved_per_band);
}

std::string abandon_races(Neighbour& neighbour) {
  constexpr std::size_t kRatedRaces = 10;
  Abandoners pair(neighbour);
  const std::string calls = neighbour.keep_up(
      {{"calls", 1, 0, [&](Caller& caller, std::size_t) { return pair.make_next_call(caller); }}});
  int exposed = 0;
  for (std::size_t race = 1; race <= kRatedRaces; ++race)
    exposed += find_rated_race(neighbour, 2 * race).from_catalogue() ? 1 : 0;
  return fmt::format("{} races; {}; then {} of {} honest rated races had public levels{}",
                     pair.rounds(), calls, exposed, kRatedRaces, mark_unless(exposed == 0));
}

std::string crowd_a_lobby(Neighbour& neighbour) {
  constexpr std::size_t kWatchers = 100;
  // With the host, they leave a seat free, so that the race never starts.
  constexpr std::size_t kJoiners = 6;
  const std::vector<Player> guests = neighbour.guests(kWatchers + kJoiners + 1);
  Load::Callers own = neighbour.callers();
  const std::string lobby = neighbour.run(open_lobby(own[0], guests.back(), kJoiners + 2));
  std::size_t heard = 0;
  const std::string calls =
      neighbour.keep_up({{"streams", kWatchers * kStreamsEach, 0,
                          [&](Caller& caller, std::size_t i) {
                            return caller.stream(request_of("RaceService/WatchRace",
                                                            guests[i % kWatchers].token(), lobby),
                                                 [&](std::string_view) {
                                                   ++heard;
                                                   return true;
                                                 });
                          }},
                         {"joining and leaving", kJoiners, kJoiners * full_rate() / 2,
                          [&](Caller& caller, std::size_t i) {
                            return join_and_leave(caller, guests[kWatchers + i], lobby);
                          }}});
  return fmt::format("{}; {} messages", calls, heard);
}

std::string cancel_watches(Neighbour& neighbour) {
  // Time enough for the server to see the connections close.
  constexpr Seconds kPause{0.25};
  const Player guest = neighbour.guests(1).front();
  Load::Callers own = neighbour.callers(kStreamsEach);
  const Request watch = request_of("RaceService/WatchRace", guest.token(),
                                   neighbour.run(open_lobby(own[0], guest, 2)));
  const auto open_and_cancel = [&](std::size_t count) {
    Tally tally;
    neighbour.for_each(count, [&](std::size_t i) {
      return service::ignoring_result(tally.count(own[i], open_watch(own[i], watch)));
    });
    std::ranges::for_each(own, &Caller::close);
    return tally;
  };
  neighbour.begin_spell();
  const Tally first = open_and_cancel(kStreamsEach);
  neighbour.run(pause_for(kPause));
  const Tally next = open_and_cancel(1);
  return fmt::format("{}; then {}{}", first.text(), next.text(),
                     mark_unless(next.were_all_served()));
}

}  // namespace stonecutter::bench::deeds
