// See docs/reliability.md.
#include <atomic>
#include <iostream>
#include <thread>

#include <fmt/core.h>

#include "bench/load/rig.h"
#include "support/messages.h"

namespace stonecutter::bench {
namespace {

// Players who use the SDK as it comes, and so wait and try again when they are refused.
class Bystanders {
 public:
  explicit Bystanders(const std::string& url) {
    for (int i = 0; i < 20; ++i) {
      Client client = test::ok(Client::connect(url));
      test::ok(client.sign_in(new_device_secret()));
      const int turn = test::ok(client.get_current_level(v1::GAME_BIRDS)).turn();
      threads_.emplace_back(std::bind_front(&Bystanders::play, this), std::move(client), turn);
    }
  }

  std::string report() {
    stopping_ = true;
    threads_.clear();
    return fmt::format("{} of {} moves served, in {:.1f} s at the median and {:.1f} s at most",
                       served_.milliseconds.size(), served_.milliseconds.size() + failed_,
                       served_.percentile(0.5) / 1'000, served_.percentile(1) / 1'000);
  }

 private:
  void play(Client client, int turn) {
    while (!stopping_) {
      const auto start = Stopwatch::now();
      const auto reply = client.submit_move(v1::GAME_BIRDS, turn, test::miss(v1::GAME_BIRDS));
      std::unique_lock lock(mutex_);
      if (reply) {
        served_.add_since(start);
        ++turn;
      } else {
        ++failed_;
      }
      lock.unlock();
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
  }

  std::mutex mutex_;
  Latencies served_;
  std::size_t failed_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace

// On a disk of the usual speed, the cores that are left could not make five times the load.
void measure_overload() {
  constexpr Seconds kSpell{20};
  Rig rig({.players = 9'000, .environment = {"LD_PRELOAD=" + test::built("libslow_disk.so")}});
  Load::Callers callers = rig.callers(Protocol::kBinary, rig.players().size());
  Latencies warm_up;
  const auto began = Stopwatch::now();
  if (rig.at_rate(callers, rig.moves(), 5'000, kSpell, warm_up) == 0)
    throw std::runtime_error("the warm-up was all served, so it does not show the server's limit");
  const double sustainable =
      static_cast<double>(warm_up.milliseconds.size()) / Seconds(Stopwatch::now() - began).count();
  std::cout << "| load | offered a second | served a second | refused | p99 of those served | "
               "resident |\n| --- | --- | --- | --- | --- | --- |\n";
  const auto offer = [&](const char* name, double times) {
    Latencies served;
    const auto start = Stopwatch::now();
    const std::size_t refused =
        rig.at_rate(callers, rig.moves(), times * sustainable, kSpell, served);
    const double taken = Seconds(Stopwatch::now() - start).count();
    std::cout << fmt::format("| {} | {:.0f} | {:.0f} | {} | {:.0f} ms | {:.0f} MB |\n", name,
                             times * sustainable,
                             static_cast<double>(served.milliseconds.size()) / taken, refused,
                             served.percentile(0.99), rig.resident_bytes() / 1e6);
  };
  offer("half", 0.5);
  Bystanders bystanders(rig.server().http);
  offer("five times", 5);
  offer("five times, again", 5);
  const std::string report = bystanders.report();
  offer("half, straight after", 0.5);
  std::cout << "Players with the SDK during the overload: " << report << '\n';
}

void measure_soak() {
  constexpr double kRate = 500;
  Rig rig({.players = 2'000});
  Load::Callers callers = rig.callers(Protocol::kBinary, rig.players().size());
  std::cout << "| minute | moves | resident | largest WAL | database |\n| --- | --- | --- | --- | "
               "--- |\n";
  std::size_t moves = 0;
  std::uintmax_t largest_wal = 0;

  const auto top = test::parse<v1::ListEntriesRequest>(R"({"board": "birds.weekly"})");
  for (int seconds = 4; seconds <= 20 * 60; seconds += 4) {
    Latencies served;
    if (rig.at_rate(callers, rig.moves(), kRate, Seconds(4), served) > 0)
      throw std::runtime_error("a move was refused");
    rig.for_each(1, [&](std::size_t) {
      return service::ignoring_result(
          callers[0].call<v1::ListEntriesResponse>("LeaderboardService/ListEntries", "", top));
    });
    moves += served.milliseconds.size();
    largest_wal =
        std::max(largest_wal, std::filesystem::file_size(rig.data_file("stonecutter.db-wal")));
    if (seconds % 120 != 0) continue;
    std::cout << fmt::format(
        "| {} | {} | {:.1f} MB | {:.1f} MB | {:.0f} MB |\n", seconds / 60, moves,
        rig.resident_bytes() / 1e6, static_cast<double>(largest_wal) / 1e6,
        static_cast<double>(std::filesystem::file_size(rig.data_file("stonecutter.db"))) / 1e6);
  }
}

}  // namespace stonecutter::bench
