// This build against an older one, in trials that take turns. See docs/performance.md.
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "bench/load/trials.h"

namespace stonecutter::bench {
namespace {

// What the ratio of this build's figure to the older one's should reach, or stay under.
struct Aim {
  double ratio;
  bool lower_is_better = false;
};

constexpr Aim kMoreMoves{1.5};
constexpr Aim kShorterWait{0.5, true};
constexpr Aim kNoSlower{1};
constexpr Aim kNoLarger{1, true};

class Rivals {
 public:
  explicit Rivals(std::string older) : programs_{test::built("stonecutter"), std::move(older)} {}

  void moves() {
    for (const auto& [name, protocol] : kProtocols)
      compare_served(fmt::format("durable moves, {}", name), kMoreMoves, moving, protocol);
  }

  void growth() {
    std::array<double, 2> shares{};
    for (std::size_t build = 0; build < 2; ++build) {
      const Trial on_usual = moving(usual(build), Protocol::kJson);
      Rig large(ten_times(setup_of(build)));
      large.play(kHistory);
      shares[build] = 100 * side_by_side(kTurns, moving(large, Protocol::kJson), on_usual).ratio;
    }
    print_row("moves with ten times the players, history and levels",
              fmt::format("{:.0f}% of the usual size", shares[0]),
              fmt::format("{:.0f}%", shares[1]), "", "85%", shares[0] >= 85);
  }

  void reads() {
    compare_served("top ten, JSON", kNoSlower, reading_boards, false);
    compare_served("ten around a player, JSON", kNoSlower, reading_boards, true);
  }

  void judging() { compare_served("`CheckMove` of a near miss", kNoSlower, checking_moves); }

  void verifying() {
    const test::TempFolder folder;
    Rig& rig = usual(1);
    rig.thaw();
    const std::string board =
        folder.write("board.jsonl", output_of({programs_[1], "board", "export", "birds.all-time",
                                               "--server", rig.server().http}));
    const std::string keys = folder.write(
        "keys.json", output_of({"curl", "-sf", rig.server().http + "/.well-known/jwks.json"}));
    rig.freeze();
    const double megabytes = static_cast<double>(std::filesystem::file_size(board)) / 1e6;
    compare("verifying an export", "MB/s", kNoSlower, [&](std::size_t build) {
      return per_second(megabytes, {programs_[build] + "-verify", board, "--keys", keys});
    });
  }

  void latency() {
    std::map<Protocol, double> rates;
    for (const auto& [name, protocol] : kProtocols)
      rates[protocol] = medians(3, {moving(usual(1), protocol)}).front() / 2;
    for (std::size_t build = 0; build < 2; ++build) {
      start_generator(usual(build));
      usual(build).freeze();
    }
    for (const auto& [name, protocol] : kProtocols) {
      const double rate = rates[protocol];
      compare(fmt::format("p99 of a move at {:.0f}/s, {}, while levels are made", rate, name), "ms",
              kShorterWait,
              [&](std::size_t build) { return moving_at_rate(usual(build), protocol, rate); });
    }
    for (auto& rig : usual_) rig.reset();
  }

  void generating() {
    for (const auto& [game, count] : {std::pair("birds", 100), std::pair("shapes", 30)}) {
      compare(fmt::format("making {} levels", game), "a second", kNoSlower, [&](std::size_t build) {
        return per_second(count, {programs_[build], "level", "generate", "--game", game, "--count",
                                  std::to_string(count), "--seed", "1"});
      });
    }
  }

  void memory() {
    compare("memory when idle, on an empty folder", "MB", kNoLarger,
            [&](std::size_t build) -> Trial {
              return [this, build] {
                Setup setup = setup_of(build);
                setup.players = setup.levels_per_game = 0;
                Rig rig(setup);
                rig.run(pause_for(kTrial));
                return rig.resident_bytes() / 1e6;
              };
            });
  }

 private:
  static constexpr int kTurns = 5;
  static constexpr std::array kProtocols{std::pair("HTTP and JSON", Protocol::kJson),
                                         std::pair("gRPC", Protocol::kGrpc)};

  // Both begin from the same file.
  [[nodiscard]] Setup setup_of(std::size_t build) const {
    return {.players = kPlayers, .release = programs_[build]};
  }

  Rig& usual(std::size_t build) {
    if (!usual_[build]) {
      usual_[build] = std::make_unique<Rig>(setup_of(build));
      usual_[build]->play(kHistory);
      usual_[build]->wait_for_learner();
      usual_[build]->freeze();
    }
    return *usual_[build];
  }

  static std::string output_of(const test::Words& command) {
    const test::Exit exit = test::Process(command).wait();
    if (exit.status != 0) throw std::runtime_error(command[0] + " failed: " + exit.err);
    return exit.out;
  }

  static Trial per_second(double amount, const test::Words& command) {
    return [=] { return amount / timed([&] { output_of(command); })(); };
  }

  static void compare(std::string_view work, std::string_view unit, Aim aim,
                      const std::function<Trial(std::size_t)>& trial_of) {
    const auto [own, older, ratio] = side_by_side(kTurns, trial_of(0), trial_of(1));
    const auto shown = [&](double figure) {
      return fmt::format("{:.{}f} {}", figure, figure < 1'000 ? 1 : 0, unit);
    };
    print_row(work, shown(own), shown(older), fmt::format("{:.2f}", ratio),
              fmt::format("{} or {}", aim.ratio, aim.lower_is_better ? "less" : "more"),
              aim.lower_is_better ? ratio <= aim.ratio : ratio >= aim.ratio);
  }

  void compare_served(std::string_view work, Aim aim, const auto& trial_on, auto... options) {
    compare(work, "a second", aim,
            [&](std::size_t build) { return trial_on(usual(build), options...); });
  }

  // This build's, and the older one's.
  std::array<std::string, 2> programs_;
  std::array<std::unique_ptr<Rig>, 2> usual_;
};

}  // namespace

// Rows of moves go after the others that share their servers, since they leave the learner behind.
void measure_against(const test::Words& rows, const std::string& program) {
  const std::vector<std::pair<std::string, void (Rivals::*)()>> all{
      {"verifying", &Rivals::verifying},   {"reads", &Rivals::reads},
      {"judging", &Rivals::judging},       {"latency", &Rivals::latency},
      {"moves", &Rivals::moves},           {"growth", &Rivals::growth},
      {"generating", &Rivals::generating}, {"memory", &Rivals::memory}};
  for (const std::string& row : rows) {
    if (std::ranges::count(all | std::views::keys, row) == 0)
      throw std::runtime_error(
          fmt::format("the rows are {}", fmt::join(all | std::views::keys, ", ")));
  }
  print_sync_time();
  Rivals rivals(program);
  for (const auto& [name, measure] : all) {
    if (rows.empty() || std::ranges::count(rows, name) > 0) (rivals.*measure)();
  }
}

}  // namespace stonecutter::bench
