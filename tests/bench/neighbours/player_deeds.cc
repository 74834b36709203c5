// Deeds with players, their histories, and imports.
#include "bench/neighbours/deeds.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::bench::deeds {
namespace {

constexpr int kManyRuns = 11'000;
constexpr std::size_t kImportBytes = 16'000'000;

// A banned player's pages have no receipts, so walking them leaves none in a cache.
std::vector<std::string> pages_of_runs(Neighbour& neighbour, const Player& guest,
                                       std::size_t count) {
  Load::Callers own = neighbour.callers();
  const std::string admin = neighbour.rig().admin_token();
  const std::string whom = fmt::format(R"({{"playerId": "{}"}})", guest.id());
  neighbour.run(make(own[0], request_of("AdminService/BanPlayer", admin, whom)));
  v1::ListRunsRequest request;
  request.set_game(v1::GAME_BIRDS);
  request.set_page_size(kManyRuns / static_cast<int>(count));
  std::vector<std::string> pages;
  while (pages.size() < count) {
    pages.push_back(request.SerializeAsString());
    request.set_page_token(
        neighbour
            .run(own[0].call<v1::ListRunsResponse>("PlayService/ListRuns", guest.token(), request))
            .next_page_token());
  }
  neighbour.run(make(own[0], request_of("AdminService/UnbanPlayer", admin, whom)));
  return pages;
}

// Makes the requests all at once, and waits for every answer.
std::string make_once(Neighbour& neighbour, const std::vector<Request>& requests) {
  Load::Callers own = neighbour.callers(requests.size());
  Tally tally;
  neighbour.begin_spell();
  const double seconds = timed([&] {
    neighbour.for_each(own.size(), [&](std::size_t i) {
      return service::ignoring_result(tally.count(own[i], make(own[i], requests[i])));
    });
  })();
  return fmt::format("{} in {:.2f} s", tally.text(), seconds);
}

Task<> move_or_throw(Player& guest, Caller& caller, double chance_of_win) {
  if (!co_await guest.move(caller, chance_of_win)) throw Refused(guest.last_refusal());
}

Task<> live_briefly(Player guest, Caller& caller) {
  co_await guest.sign_up(caller);
  co_await move_or_throw(guest, caller, 1);
  co_await make(caller, request_of("PlayerService/SignOutEverywhere", guest.token()));
  co_await guest.sign_in(caller);
  co_await make(caller, request_of("PlayerService/DeletePlayer", guest.token()));
}

Task<> sign_out_and_in(Player& guest, Caller& caller) {
  // In this order, a refusal of either leaves the next round a token that holds.
  co_await guest.sign_in(caller);
  co_await make(caller, request_of("PlayerService/SignOutEverywhere", guest.token()));
}

std::string repeated(std::string_view piece, std::size_t bytes) {
  std::string text;
  while (text.size() < bytes) text += piece;
  return text;
}

std::string import_empty_levels(Neighbour& neighbour, Protocol protocol, std::string body) {
  Load::Callers own = neighbour.callers(1, protocol);
  const std::string admin = neighbour.rig().admin_token();
  const Request request{"AdminService/ImportLevels", admin, std::move(body)};
  std::string fate;
  neighbour.begin_spell();
  const double seconds = timed([&] {
    try {
      neighbour.run(own[0].served(request));
    } catch (const Refused& refusal) {
      fate = refusal.reason();
    } catch (const boost::system::system_error&) {
      fate = "cut off";
    }
  })();
  return fmt::format("{} in {:.2f} s{}", fate.empty() ? "served" : fate, seconds,
                     mark_unless(!fate.empty() && seconds < 1));
}

}  // namespace

void seed_many_runs(Seeder& seeder) { seeder.add_veteran(0, {.runs = kManyRuns}); }

std::string ask_for_replays(Neighbour& neighbour) {
  const Player guest = neighbour.guests(1).front();
  Caller looker = neighbour.honest_caller();
  const auto board = neighbour.run(looker.call<v1::ListEntriesResponse>(
      request_of("LeaderboardService/ListEntries", "",
                 fmt::format(R"({{"board": "{}"}})", past_board(v1::GAME_BIRDS, 1)))));
  const Request replay =
      request_of("LeaderboardService/GetReplay", "",
                 fmt::format(R"({{"runId": "{}"}})", board.entries().at(0).run_id()));
  int renamed = 0;
  return neighbour.keep_up(
      {{"GetReplay", 400, 100, [&](Caller& caller, std::size_t) { return make(caller, replay); }},
       {"UpdatePlayer", 10, full_rate(), [&](Caller& caller, std::size_t) {
          return make(caller,
                      request_of("PlayerService/UpdatePlayer", guest.token(),
                                 fmt::format(R"({{"displayName": "Name {}"}})", ++renamed)));
        }}});
}

std::string list_all_runs(Neighbour& neighbour) {
  const Player guest = neighbour.guests(1).front();
  std::vector<Request> requests;
  for (std::string& page : pages_of_runs(neighbour, guest, 95))
    requests.push_back({"PlayService/ListRuns", guest.token(), std::move(page)});
  // The walk has spent the guest's burst.
  neighbour.rig().restart();
  return make_once(neighbour, requests);
}

void seed_many_moves(Seeder& seeder) {
  // With its resignation and the skip after it, a run is 100 moves.
  seeder.add_veteran(0, {.runs = 5'000, .wins_a_run = 49, .weeks = 100});
}

std::string delete_veteran(Neighbour& neighbour) {
  const Player guest = neighbour.guests(1).front();
  return make_once(neighbour, {request_of("PlayerService/DeletePlayer", guest.token())});
}

std::string move_in_a_crowd(Neighbour& neighbour) {
  std::vector<Player> guests = neighbour.guests(200);
  return neighbour.keep_up(
      {{"moves", guests.size(), full_rate() * static_cast<double>(guests.size()),
        [&](Caller& caller, std::size_t i) { return move_or_throw(guests[i], caller, 1.0 / 3); }}});
}

std::string come_and_go(Neighbour& neighbour) {
  constexpr std::size_t kEach = 4;
  std::vector<Player> guests = neighbour.guests(2 * kEach);
  std::size_t number = guests.size();
  return neighbour.keep_up(
      {{"wins", kEach, kEach * full_rate(),
        [&](Caller& caller, std::size_t i) { return move_or_throw(guests[i], caller, 1); }},
       {"sign-outs", kEach, kEach * full_rate() / 2,
        [&](Caller& caller, std::size_t i) { return sign_out_and_in(guests[kEach + i], caller); }},
       {"new guests who win and are deleted", kEach, 2 * full_rate(),
        [&](Caller& caller, std::size_t) {
          return live_briefly({neighbour.rig().crib(), number++, v1::GAME_BIRDS, v1::MODE_ENDLESS},
                              caller);
        }}});
}

std::string import_empty_json(Neighbour& neighbour) {
  return import_empty_levels(neighbour, Protocol::kJson,
                             R"({"levels":[)" + repeated("{},", kImportBytes) + "{}]}");
}

std::string import_empty_binary(Neighbour& neighbour) {
  v1::ImportLevelsRequest one;
  one.add_levels();
  return import_empty_levels(neighbour, Protocol::kBinary,
                             repeated(one.SerializeAsString(), kImportBytes));
}

}  // namespace stonecutter::bench::deeds
