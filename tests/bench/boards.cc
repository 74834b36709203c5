// What a board costs at two sizes: see docs/boards.md.
#include <iostream>

#include <fmt/core.h>
#include <malloc.h>

#include "bench/calibration/statistics.h"
#include "bench/score_rows.h"
#include "cli/serve/server.h"
#include "evidence/ids.h"
#include "levels/random.h"
#include "stonecutter/client.h"
#include "store/sqlite/schema.h"
#include "support/temp_folder.h"

namespace stonecutter::bench {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr int kReads = 20'000;
constexpr const char* kBoard = "birds.all-time";

double seconds_since(Stopwatch::time_point start) {
  return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

std::vector<evidence::Id> fill(const std::string& folder, int count) {
  store::SqliteConnection database =
      store::open_database(folder + "/stonecutter.db", store::sqlite_migrations());
  const service::BoardId board{{}, service::GameNumber{1}};
  database.run("INSERT INTO games VALUES (?, 'birds')", board.game);
  ScoreRows rows(database);
  return database.transaction("BEGIN", [&] {
    std::vector<evidence::Id> players;
    for (int i = 0; i < count; ++i) rows.add_score(board, players.emplace_back(rows.add_player()));
    return players;
  });
}

// The median, in microseconds, of calls made one at a time.
double time_reads(Client& client, const std::function<void(v1::ListEntriesRequest&)>& choose) {
  Values times;
  for (int i = 0; i < kReads; ++i) {
    v1::ListEntriesRequest request;
    request.set_board(kBoard);
    request.set_page_size(10);
    choose(request);
    const auto start = Stopwatch::now();
    if (client.list_entries(request).value().entries(0).display_name().empty())
      throw std::runtime_error("an entry has no name");
    times.push_back(1e6 * seconds_since(start));
  }
  return median(times);
}

void measure(int count) {
  const test::TempFolder folder;
  const std::vector<evidence::Id> players = fill(folder / "", count);
  cli::ServerOptions options{folder / "", "127.0.0.1:0", "127.0.0.1:0"};
  options.service.generator = false;
  options.service.rate_limit = false;
  const service::SystemClock clock;
  const double heap_before = heap_bytes();
  const auto start = Stopwatch::now();
  const cli::Server server(options, clock);
  const double ready = seconds_since(start);
  const double heap = heap_bytes() - heap_before;

  Client client = Client::connect(server.http_url()).value();
  levels::Random random(2);
  const auto around_anyone = [&](v1::ListEntriesRequest& request) {
    request.set_around_player_id(evidence::format_id(players[random.below(players.size())]));
  };
  const double top = time_reads(client, [](auto&) {});
  const double around = time_reads(client, around_anyone);
  // The page after a random one, whose rows have not been touched.
  const double deep = time_reads(client, [&](v1::ListEntriesRequest& request) {
    around_anyone(request);
    request.set_page_token(client.list_entries(request).value().next_page_token());
  });
  std::cout << fmt::format("| {} | {:.0f} µs | {:.0f} µs | {:.0f} µs | {:.1f} MB | {:.2f} s |\n",
                           count, top, deep, around, heap / 1e6, ready);
}

}  // namespace
}  // namespace stonecutter::bench

int main() {
  std::cout << "| entries | top ten | a page of ten anywhere | ten around a player | the whole "
               "server's heap | ready after |\n| --- | --- | --- | --- | --- | --- |\n";
  for (const int count : {10'000, 1'000'000}) stonecutter::bench::measure(count);
}
