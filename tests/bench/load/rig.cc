#include "bench/load/rig.h"

#include <algorithm>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include "support/messages.h"

namespace stonecutter::bench {
namespace {

test::Words with_usual(test::Words flags) {
  flags.insert(flags.end(), {"--generator", "off", "--rate-limit", "off"});
  return flags;
}

}  // namespace

void Latencies::add_since(Stopwatch::time_point start) {
  milliseconds.push_back(1'000 * Seconds(Stopwatch::now() - start).count());
}

double Latencies::percentile(double share) {
  std::ranges::sort(milliseconds);
  return milliseconds.at(
      static_cast<std::size_t>(share * static_cast<double>(milliseconds.size() - 1)));
}

Rig::Rig(test::Words flags, const test::Words& environment)
    : server_(folder_ / "data", with_usual(std::move(flags)), environment) {
  const test::Words operating{"--server", server_.http, "--admin-token-file",
                              data_file("admin.token")};
  const auto catalogue = [&](test::Words words, const std::string& input) {
    words.insert(words.end(), operating.begin(), operating.end());
    return test::stonecutter(words, input).out;
  };
  static const std::string levels = test::stonecutter({"level", "generate", "--game", "birds",
                                                       "--count", "100", "--max-difficulty", "300"})
                                        .out;
  catalogue({"catalogue", "import", "-"}, levels);
  for (const std::string& line : test::lines_of(catalogue({"catalogue", "export"}, ""))) {
    const auto level = test::parse<v1::Level>(line);
    solutions_[level.id()] = level.solution();
  }
}

void Rig::for_each(std::size_t count, const std::function<Task<>(std::size_t)>& work) {
  for (std::size_t i = 0; i < count; ++i) {
    boost::asio::co_spawn(loop_, work(i), [](const std::exception_ptr& failure) {
      if (failure) std::rethrow_exception(failure);
    });
  }
  loop_.restart();
  loop_.run();
}

void Rig::add_players(std::size_t count, v1::Mode mode) {
  constexpr std::size_t kAtOnce = 200;
  for (; count > 0; count -= std::min(count, kAtOnce)) {
    const std::size_t first = players_.size();
    while (players_.size() < first + std::min(count, kAtOnce))
      players_.push_back({new_caller(), levels::Random(players_.size()), mode});
    for_each(players_.size() - first,
             [&](std::size_t i) { return sign_up(players_[first + i], first + i); });
  }
}

Task<> Rig::sign_up(Player& player, std::size_t number) {
  v1::SignInRequest request;
  request.set_device_secret(fmt::format("a simulated player, number {}", number));
  player.caller.token =
      (co_await player.caller.call<v1::SignInResponse>("PlayerService/SignIn", request)).token();
  if (player.mode == v1::MODE_ENDLESS) co_await look(player);
}

Task<int> Rig::move(Player& player, double chance_of_win) {
  static const v1::Move miss = test::miss(v1::GAME_BIRDS);
  const bool wins = player.random.chance(chance_of_win);
  v1::SubmitMoveRequest request;
  request.set_game(v1::GAME_BIRDS);
  request.set_mode(player.mode);
  request.set_turn(player.progress.turn());
  *request.mutable_move() = wins ? solutions_.at(player.progress.level().id()) : miss;
  v1::SubmitMoveResponse reply;
  const int status = co_await player.caller.try_call("PlayService/SubmitMove", request, reply);
  if (status != 200 && status != 503)
    throw std::runtime_error("a move gave status " + std::to_string(status));
  if (status == 200 && (reply.outcome().won() != wins || reply.replayed()))
    throw std::runtime_error("a move was misjudged");
  if (status == 200) player.progress.Swap(reply.mutable_progress());
  co_return status;
}

double Rig::flat_out(std::size_t players, Seconds time) {
  const auto start = Stopwatch::now();
  std::size_t moves = 0;
  for_each(players,
           [&](std::size_t i) { return move_until(players_[i], after(start, time), moves); });
  return static_cast<double>(moves) / Seconds(Stopwatch::now() - start).count();
}

Task<> Rig::move_until(Player& player, Stopwatch::time_point end, std::size_t& moves) {
  while (Stopwatch::now() < end) {
    if (co_await move(player) == 200) ++moves;
  }
}

std::size_t Rig::at_rate(double rate, Seconds time, Latencies& served) {
  const auto start = Stopwatch::now();
  std::size_t refused = 0;
  for_each(players_.size(), [&](std::size_t i) {
    return move_on_schedule(players_[i], after(start, Seconds(static_cast<double>(i) / rate)),
                            Seconds(static_cast<double>(players_.size()) / rate),
                            after(start, time), served, refused);
  });
  return refused;
}

Task<> Rig::move_on_schedule(Player& player, Stopwatch::time_point first, Seconds gap,
                             Stopwatch::time_point end, Latencies& served, std::size_t& refused) {
  for (auto due = first; due < end; due = after(due, gap)) {
    co_await pause_until(due);
    if (co_await move(player) == 200) {
      served.add_since(due);
    } else {
      ++refused;
    }
  }
}

double Rig::resident_bytes() const {
  const std::string status =
      test::contents_of(fmt::format("/proc/{}/status", server_.process.id()));
  return 1'024 * std::stod(status.substr(status.find("VmRSS:") + sizeof "VmRSS"));
}

Task<> pause_until(Stopwatch::time_point time) {
  boost::asio::steady_timer timer(co_await boost::asio::this_coro::executor, time);
  co_await timer.async_wait(boost::asio::use_awaitable);
}

Task<> look(Player& player) {
  v1::GetCurrentLevelRequest request;
  request.set_game(v1::GAME_BIRDS);
  request.set_mode(player.mode);
  player.progress = (co_await player.caller.call<v1::GetCurrentLevelResponse>(
                         "PlayService/GetCurrentLevel", request))
                        .progress();
}

Stopwatch::time_point after(Stopwatch::time_point start, Seconds time) {
  return start + std::chrono::duration_cast<Stopwatch::duration>(time);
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
