// How the data grows over months of a fake clock, with old moves removed and with all of them kept.
#include <iostream>
#include <thread>

#include "bench/load/rig.h"
#include "cli/serve/server.h"
#include "evidence/board_scope.h"
#include "stonecutter/v1/leaderboard_service.pb.h"
#include "store/sqlite/schema.h"
#include "support/exports.h"
#include "support/fake_clock.h"
#include "support/learner.h"
#include "telemetry/log.h"

namespace stonecutter::bench {
namespace {

constexpr std::size_t kRegulars = 150;
constexpr int kDays = 120;
constexpr int kDaysBetweenCounts = 20;
constexpr double kRunsADay = 5.0 / 7;
constexpr int kKeptDays = 7;

struct Census {
  std::int64_t moves = 0;
  std::int64_t changes = 0;
  std::int64_t bytes = 0;  // In pages that are not free.
};

// A server in this process, and simulated players of both games.
class Soak {
 public:
  Soak(const Crib& crib, int keep_moves_days) {
    cli::ServerOptions options{
        .data_dir = folder_ / "data", .http = "127.0.0.1:0", .grpc = "127.0.0.1:0"};
    options.service.generator = false;
    options.service.keep_moves_days = keep_moves_days;
    options.service.rate_limit = false;
    crib.stock_schema_1(options.data_dir);
    server_.emplace(options, clock_);
    for (std::size_t i = 0; i < kRegulars; ++i)
      players_.emplace_back(crib, i, i % 2 == 0 ? v1::GAME_BIRDS : v1::GAME_SHAPES,
                            v1::MODE_ENDLESS);
  }

  // Some players each play one run to its end. They all move once a fake minute, since a run that
  // is faster than a hand would be flagged, and so kept.
  void play_a_day() {
    const service::Time tomorrow = clock_.now() + std::chrono::days(1);
    std::vector<Player*> playing;
    for (Player& player : players_) {
      if (random_.chance(kRunsADay)) playing.push_back(&player);
    }
    Load::Callers callers = connect(playing.size());
    load_.for_each(playing.size(), [&](std::size_t i) { return playing[i]->sign_up(callers[i]); });
    for (int minute = 0; !playing.empty(); ++minute) {
      const double chance_of_win = std::max(0.1, 0.55 - (0.005 * minute));
      load_.for_each(playing.size(),
                     [&](std::size_t i) { return move(playing[i], callers[i], chance_of_win); });
      std::erase(playing, nullptr);
      clock_.advance(std::chrono::minutes(1));
    }
    clock_.advance(tomorrow - clock_.now());
  }

  // The server's chores run in real time, so this waits until they have stopped removing rows.
  Census count_at_rest() {
    const auto pass_a_minute = [&] {
      clock_.advance(std::chrono::minutes(1));
      std::this_thread::sleep_for(std::chrono::seconds(1));
    };
    test::wait_for_learner_in(folder_ / "data");
    // The feed is trimmed a minute behind, so a first minute with no change shows nothing.
    pass_a_minute();
    const auto limit = after(Stopwatch::now(), Seconds(30));
    for (Census before = count();;) {
      pass_a_minute();
      const Census now = count();
      if ((now.moves == before.moves && now.changes == before.changes) || Stopwatch::now() > limit)
        return now;
      before = now;
    }
  }

  // Each game's all-time board, and every fourth week's. Returns what was checked, in words.
  std::string verify_boards() {
    std::vector<evidence::BoardScope> boards{{}};
    for (int day = 0; day < kDays; day += 28) {
      boards.push_back(
          evidence::BoardScope::at(service::Time(test::FakeClock::kStart) + std::chrono::days(day),
                                   evidence::BoardKind::kWeekly));
    }
    int count = 0;
    int entries = 0;
    std::int64_t moves = 0;
    for (const evidence::BoardScope& board : boards) {
      for (const char* game : {"birds", "shapes"}) {
        const evidence::ExportReport report = verify(board.name(game));
        ++count;
        entries += report.entries;
        moves += report.moves;
      }
    }
    return fmt::format("{} boards verify, with {} entries and {} moves", count, entries, moves);
  }

  [[nodiscard]] std::int64_t moves_made() const { return moves_made_; }

 private:
  Load::Callers connect(std::size_t count) {
    return load_.connect(server_->http_url(), Protocol::kBinary, count);
  }

  // The player is made null once their run has ended.
  Task<> move(Player*& player, Caller& caller, double chance_of_win) {
    const bool was_in_run = player->is_in_run();
    if (co_await player->move(caller, chance_of_win)) ++moves_made_;
    if (was_in_run && !player->is_in_run()) player = nullptr;
  }

  [[nodiscard]] Census count() const {
    store::SqliteConnection database(folder_ / "data" + "/" + store::kDatabaseFile,
                                     store::SqliteConnection::Access::kRead);
    const auto number = [&](const char* sql) { return database.value<std::int64_t>(sql); };
    return database.at_one_moment([&] {
      return Census{number("SELECT count(*) FROM moves"), number("SELECT count(*) FROM changes"),
                    number("PRAGMA page_size") *
                        (number("PRAGMA page_count") - number("PRAGMA freelist_count"))};
    });
  }

  evidence::ExportReport verify(const std::string& board) {
    std::string file;
    const auto append = [&](std::string_view bytes) {
      v1::ExportBoardResponse part;
      Caller::parse({200, bytes}, part);
      file += part.text();
      return true;
    };
    Load::Callers own = connect(1);
    load_.run(own[0].stream(request_of("LeaderboardService/ExportBoard", "",
                                       fmt::format(R"({{"board": "{}"}})", board)),
                            append));
    auto report = test::verify_export(file, test::keys_at(server_->http_url()));
    if (report.conclusion != evidence::ExportReport::Conclusion::kHolds)
      throw std::runtime_error(board + " does not verify: " + report.problem);
    if (report.entries == 0) throw std::runtime_error(board + " has no entries");
    return report;
  }

  test::TempFolder folder_;
  test::FakeClock clock_;
  std::optional<cli::Server> server_;
  Load load_;
  std::vector<Player> players_;
  levels::Random random_{1};
  std::int64_t moves_made_ = 0;
};

// Prints its rows, and returns a line about its boards.
std::string soak_with(const Crib& crib, int keep_moves_days) {
  const std::string setting = keep_moves_days > 0 ? fmt::format("{} days", keep_moves_days) : "off";
  Soak soak(crib, keep_moves_days);
  std::optional<Census> first;
  for (int day = 1; day <= kDays; ++day) {
    soak.play_a_day();
    if (day % kDaysBetweenCounts != 0) continue;
    const Census now = soak.count_at_rest();
    if (!first) first = now;
    const std::int64_t made = soak.moves_made();
    std::cout << fmt::format(
        "| {} | {} | {} | {}{} | {}{} | {:.1f} MB | {:.0f} |\n", setting, day, made, now.moves,
        mark_unless(keep_moves_days > 0 ? now.moves < made : now.moves == made), now.changes,
        mark_unless(now.changes <= 2 * first->changes), static_cast<double>(now.bytes) / 1e6,
        static_cast<double>(now.bytes) / static_cast<double>(made));
  }
  return fmt::format("With `--keep-moves` {}, {}.\n", setting, soak.verify_boards());
}

}  // namespace

void measure_retention() {
  telemetry::set_log_level("warn");
  const Crib crib(cli::built_in_games(), Setup().levels_per_game);
  std::cout << fmt::format(
      "{} simulated players. Aims: moves are removed if and only if that is asked for, and "
      "`changes` "
      "stays within twice its first count.\n\n"
      "| `--keep-moves` | day | moves made | moves kept | `changes` | database in use | bytes a "
      "move "
      "made |\n| --- | --- | --- | --- | --- | --- | --- |\n",
      kRegulars);
  std::string boards;
  for (const int days : {kKeptDays, 0}) boards += soak_with(crib, days);
  std::cout << '\n' << boards;
}

}  // namespace stonecutter::bench
