// stonecutter-verify against judging the same moves in memory. It prints rows of
// docs/performance.md.
#include <atomic>
#include <fstream>
#include <iostream>
#include <thread>

#include "bench/table.h"
#include "bench/verify/simulated_board.h"
#include "cli/support/games.h"
#include "levels/parallel.h"
#include "support/process.h"

namespace stonecutter::bench {
namespace {

constexpr int kRounds = 5;
constexpr std::size_t kMoves = 200'000;
constexpr double kAim = 0.5;

class Measurement {
 public:
  Measurement(const service::GameParts& game, unsigned threads)
      : game_(game), threads_(threads), board_(game, kMoves) {
    const evidence::SigningKey key(evidence::SigningKey::generate());
    keys_ = folder_.write("keys.json", R"({"keys":[)" + key.public_jwk() + "]}");
    for (const auto& [path, stride] : {std::pair(whole_, 1U), std::pair(tenth_, 10U)}) {
      std::ofstream file(path, std::ios::binary);
      board_.write(file, key, stride);
      if (!file.flush()) throw std::runtime_error("cannot write " + path);
    }
    for (const SimulatedBoard::Run& run : board_.runs()) {
      moves_ += run.plays.size();
      wins_ += run.wins;
    }
  }

  void print() const {
    const auto seconds =
        medians(kRounds, {timed([&] { verify(whole_); }), timed([&] { judge(); })});
    const auto moves = static_cast<double>(moves_);
    const double share = seconds[1] / seconds[0];
    print_row(fmt::format("`stonecutter-verify`, {}: {} moves, {:.0f}% wins, {} levels, {} threads",
                          game_.name(), moves_, 100 * wins_ / moves, board_.levels(), threads_),
              fmt::format("{:.0f} moves/s", moves / seconds[0]),
              fmt::format("judging them in memory, {:.0f}/s", moves / seconds[1]),
              fmt::format("{:.0f}%", 100 * share), fmt::format("{:.0f}%", 100 * kAim),
              share >= kAim);
    const double large = peak_megabytes(whole_);
    const double small = peak_megabytes(tenth_);
    print_row(fmt::format("its peak memory, on that file of {:.0f} MB", megabytes_in(whole_)),
              fmt::format("{:.1f} MB", large),
              fmt::format("on one of {:.0f} MB, {:.1f} MB", megabytes_in(tenth_), small),
              fmt::format("{:.2f} times", large / small), "", true);
  }

 private:
  static double megabytes_in(const std::string& path) {
    return static_cast<double>(std::filesystem::file_size(path)) / 1e6;
  }

  // The standard error of the command, which is put before the verifier's own.
  std::string verify(const std::string& path,
                     test::Words command = {}) const {  // NOLINT(modernize-use-nodiscard)
    command.insert(command.end(), {test::built("stonecutter-verify"), path, "--keys", keys_,
                                   "--threads", std::to_string(threads_)});
    const test::Exit exit = test::Process(command).wait();
    if (exit.status != 0 ||
        (path == whole_ && exit.out.find(fmt::format(" {} moves", moves_)) == std::string::npos))
      throw std::runtime_error("the export was not verified: " + exit.out + exit.err);
    return exit.err;
  }

  // GNU time starts it, since a child of this process would report this process's peak.
  [[nodiscard]] double peak_megabytes(const std::string& path) const {
    return std::stod(verify(path, {"time", "--format", "%M"})) * 1'024 / 1e6;
  }

  void judge() const {
    std::atomic<int> wins = 0;
    levels::parallel_for(board_.runs().size(), threads_, [&](std::size_t i) {
      int own = 0;
      for (const auto& [level, attempt] : board_.runs()[i].plays)
        own += rules::judge(level->dealt.puzzle, attempt, true).won ? 1 : 0;
      wins += own;
    });
    if (wins != wins_) throw std::runtime_error("the moves were judged otherwise than before");
  }

  service::GameParts game_;
  unsigned threads_;
  SimulatedBoard board_;
  test::TempFolder folder_;
  std::string keys_;
  std::string whole_ = folder_ / "whole.jsonl";
  std::string tenth_ = folder_ / "tenth.jsonl";
  std::size_t moves_ = 0;
  int wins_ = 0;
};

}  // namespace
}  // namespace stonecutter::bench

int main(int argc, char** argv) {
  using namespace stonecutter;
  const auto threads = argc == 2 ? static_cast<unsigned>(std::strtoul(argv[1], nullptr, 10))
                                 : std::thread::hardware_concurrency();
  if (argc > 2 || threads == 0 || threads > 1'024) {
    std::cerr << "usage: bench_verify [THREADS]\n";
    return 2;
  }
  try {
    for (const service::GameParts& game : cli::built_in_games())
      bench::Measurement(game, threads).print();
  } catch (const std::exception& error) {
    std::cerr << "bench_verify: " << error.what() << '\n';
    return 1;
  }
}
