// Deeds with boards and their exports.
#include "bench/neighbours/deeds.h"

namespace stonecutter::bench::deeds {
namespace {

constexpr int kBirdsWeeks = 10;
constexpr int kShapesWeeks = 2;
constexpr std::size_t kExporters = 4;

Request about_board(std::string_view method, const std::string& board) {
  return request_of(method, "", fmt::format(R"({{"board": "{}"}})", board));
}

Request export_of(const std::string& board) {
  return about_board("LeaderboardService/ExportBoard", board);
}

// At 32 KiB a second while `is_slow`, and then the rest at once.
Task<> read_export(Caller& caller, std::string board, std::function<bool()> is_slow,
                   std::size_t& bytes) {
  constexpr double kBytesASecond = 32 << 10;
  co_await caller.open_stream(export_of(board));
  while (const auto part = co_await caller.next_message()) {
    bytes += part->size();
    if (is_slow()) co_await pause_for(Seconds(static_cast<double>(part->size()) / kBytesASecond));
  }
}

}  // namespace

void seed_large_boards(Seeder& seeder) {
  constexpr int kEntries = 100'000;
  seeder.add_crowd({v1::GAME_BIRDS, kBirdsWeeks, kEntries});
  seeder.add_crowd({v1::GAME_SHAPES, kShapesWeeks, kEntries});
}

std::string drop_exports(Neighbour& neighbour) {
  return neighbour.keep_up({{"exports", kExporters, 0, [](Caller& caller, std::size_t) {
                               return caller.stream(export_of("birds.all-time"),
                                                    [](std::string_view) { return false; });
                             }}});
}

std::string cycle_past_boards(Neighbour& neighbour) {
  std::vector<Request> reads;
  for (const auto& [game, weeks] :
       {std::pair(v1::GAME_BIRDS, kBirdsWeeks), std::pair(v1::GAME_SHAPES, kShapesWeeks)}) {
    for (int ago = 1; ago <= weeks; ++ago)
      reads.push_back(about_board("LeaderboardService/ListEntries", past_board(game, ago)));
  }
  std::size_t next = 0;
  return neighbour.keep_up({{"ListEntries", reads.size(), 0, [&](Caller& caller, std::size_t) {
                               return make(caller, reads[next++ % reads.size()]);
                             }}});
}

// Its export is several times what the sockets at both ends can hold.
void seed_one_board(Seeder& seeder) { seeder.add_crowd({.players_a_week = 25'000}); }

std::string hold_exports(Neighbour& neighbour) {
  Caller honest = neighbour.honest_caller();
  Tally tally;
  std::size_t bytes = 0;
  const std::string held = neighbour.keep_up(
      {{"exports", kExporters, 0,
        [&](Caller& caller, std::size_t) {
          return read_export(
              caller, "birds.all-time", [&caller] { return !caller.has_hung_up(); }, bytes);
        }}},
      [&] {
        return service::ignoring_result(tally.count(
            honest,
            honest.stream(export_of(kEmptyPastBoard), [](std::string_view) { return true; })));
      });
  return fmt::format("{}; an honest export meanwhile: {}{}", held, tally.text(),
                     mark_unless(tally.were_all_served()));
}

// A reader only learns that it was cut off once it has drained the sockets, which at this rate
// takes minutes. So after the spell it reads the rest at once.
std::string read_export_slowly(Neighbour& neighbour) {
  Load::Callers own = neighbour.callers();
  Tally tally;
  std::size_t bytes = 0;
  neighbour.begin_spell();
  const bool whole = neighbour.run(tally.count(
      own[0], read_export(own[0], "birds.all-time", [&] { return neighbour.goes_on(); }, bytes)));
  return fmt::format("{} after {:.1f} MB{}", tally.text(), static_cast<double>(bytes) / 1e6,
                     mark_unless(whole));
}

}  // namespace stonecutter::bench::deeds
