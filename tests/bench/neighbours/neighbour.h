#pragma once

#include <future>

#include "bench/neighbours/honest_players.h"

namespace stonecutter::bench {

// What became of some calls.
class Tally {
 public:
  // Whether the work was served. It throws only for a refusal that load does not explain.
  Task<bool> count(Caller& caller, Task<> work);
  void add(const std::string& fate) { ++counts_[fate]; }

  [[nodiscard]] bool were_all_served() const;
  // Such as "3 RATE_LIMITED, 120 served".
  [[nodiscard]] std::string text() const;

 private:
  std::map<std::string, int> counts_;
};

// Something that the neighbour does again and again, on each of some connections.
struct Habit {
  std::string name;
  std::size_t connections = 1;
  double rate = 0;  // A second, in all. With 0, each goes again as soon as it is answered.
  std::function<Task<>(Caller&, std::size_t)> work;
};

struct SpellFigures {
  HonestFigures honest;
  double memory_growth = 0;  // In bytes, from the start of the spell to the server's peak.
};

// One address, and a spell in which honest players play beside it, on a thread of their own.
class Neighbour : public Load {
 public:
  Neighbour(Rig& rig, Seconds spell) : rig_(&rig), spell_(spell) {}

  [[nodiscard]] Rig& rig() { return *rig_; }
  [[nodiscard]] Callers callers(std::size_t count = 1, Protocol protocol = Protocol::kBinary);
  // From an address that has done nothing else.
  [[nodiscard]] Caller honest_caller();
  // The simulated players from number 0 up, signed up from this address.
  [[nodiscard]] std::vector<Player> guests(std::size_t count);

  // What comes before this is not measured.
  void begin_spell();
  [[nodiscard]] bool goes_on() const { return Stopwatch::now() < end_; }
  // For the whole spell. Then it runs `last`, hangs up, and says what became of each habit.
  std::string keep_up(const std::vector<Habit>& habits, const std::function<Task<>()>& last = {});
  // Waits for the honest players.
  SpellFigures end_spell();

 private:
  Task<> repeat(const Habit& habit, Caller& caller, std::size_t index, Tally& tally);

  Rig* rig_;
  Seconds spell_;
  Stopwatch::time_point end_;
  int honest_addresses_ = 0;
  double resident_before_ = 0;
  std::optional<HonestPlayers> honest_;
  std::future<HonestFigures> playing_;
};

// Makes a call whose reply does not matter.
Task<> make(Caller& caller, Request request);

}  // namespace stonecutter::bench
