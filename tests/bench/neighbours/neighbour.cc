#include "bench/neighbours/neighbour.h"

#include <fmt/format.h>

namespace stonecutter::bench {
namespace {

constexpr const char* kServed = "served";

Task<> hang_up_after(Stopwatch::time_point end, const std::function<Task<>()>& last,
                     std::vector<Load::Callers>& callers) {
  co_await pause_until(end);
  if (last) co_await last();
  for (Load::Callers& own : callers) std::ranges::for_each(own, &Caller::hang_up);
}

}  // namespace

Task<bool> Tally::count(Caller& caller, Task<> work) {
  try {
    co_await std::move(work);
    add(kServed);
    co_return true;
  } catch (const Refused& refusal) {
    if (!refusal.is_for_load()) throw;
    add(refusal.reason());
  } catch (const boost::system::system_error&) {
    add(caller.has_hung_up() ? "open at the end" : "cut off");
    caller.close();
  }
  co_return false;
}

bool Tally::were_all_served() const { return counts_.size() == 1 && counts_.contains(kServed); }

std::string Tally::text() const {
  std::vector<std::string> parts;
  parts.reserve(counts_.size());
  for (const auto& [fate, count] : counts_) parts.push_back(fmt::format("{} {}", count, fate));
  return fmt::format("{}", fmt::join(parts, ", "));
}

Load::Callers Neighbour::callers(std::size_t count, Protocol protocol) {
  return connect(rig_->server().http, protocol, count, "127.0.2.1");
}

Caller Neighbour::honest_caller() {
  const std::string address = fmt::format("127.0.3.{}", ++honest_addresses_);
  return std::move(connect(rig_->server().http, Protocol::kBinary, 1, address).front());
}

std::vector<Player> Neighbour::guests(std::size_t count) {
  std::vector<Player> players;
  Callers own = callers();
  while (players.size() < count) {
    run(players.emplace_back(rig_->crib(), players.size(), v1::GAME_BIRDS, v1::MODE_ENDLESS)
            .sign_up(own[0]));
  }
  return players;
}

void Neighbour::begin_spell() {
  honest_.emplace(*rig_);
  rig_->forget_peak();
  resident_before_ = rig_->resident_bytes();
  end_ = after(Stopwatch::now(), spell_);
  playing_ = std::async(std::launch::async, [this] { return honest_->play(spell_); });
}

std::string Neighbour::keep_up(const std::vector<Habit>& habits,
                               const std::function<Task<>()>& last) {
  std::vector<Callers> own(habits.size());
  std::vector<Tally> tallies(habits.size());
  std::vector<Task<>> tasks;
  for (std::size_t h = 0; h < habits.size(); ++h) {
    own[h] = callers(habits[h].connections);
    for (std::size_t i = 0; i < own[h].size(); ++i)
      tasks.push_back(repeat(habits[h], own[h][i], i, tallies[h]));
  }
  begin_spell();
  tasks.push_back(hang_up_after(end_, last, own));
  for_each(tasks.size(), [&](std::size_t i) { return std::move(tasks[i]); });

  std::string text;
  for (std::size_t h = 0; h < habits.size(); ++h)
    text += fmt::format("{}{}: {}", h == 0 ? "" : "; ", habits[h].name, tallies[h].text());
  return text;
}

Task<> Neighbour::repeat(const Habit& habit, Caller& caller, std::size_t index, Tally& tally) {
  // The load shares the server's cores, so spinning on refusals would only measure the machine.
  constexpr Seconds kRestAfterRefusal{0.05};
  const Seconds gap(habit.rate > 0 ? 1 / habit.rate : 0);
  const auto start = Stopwatch::now();
  for (std::size_t call = index;; call += habit.connections) {
    co_await pause_until(std::min(end_, after(start, gap * call)));
    if (!goes_on()) break;
    if (!co_await tally.count(caller, habit.work(caller, index)) && habit.rate == 0)
      co_await pause_for(kRestAfterRefusal);
  }
}

SpellFigures Neighbour::end_spell() {
  const HonestFigures honest = playing_.get();
  return {honest, rig_->peak_bytes() - resident_before_};
}

Task<> make(Caller& caller, Request request) { co_await caller.served(request); }

}  // namespace stonecutter::bench
