#include <algorithm>
#include <functional>

#include "support/dice.h"
#include "vectors/cases.h"

namespace stonecutter::birds {
namespace {

using test::Case;
using test::Cases;
using test::Dice;

constexpr Bird kAside{40'000, 860'000};

void add_edges(Cases& cases) {
  const auto add = [&](const char* name, std::vector<Bird> birds, Shot shot) {
    cases.push_back({name, BirdsPuzzle{std::move(birds)}, shot});
  };
  const Shot up{0, {0, 12'000}};
  add("head-on, then a chain", {{150'000, 800'000}, {150'000, 500'000}}, up);
  add("two birds in one tick", {{110'000, 500'000}, {190'000, 500'000}}, up);
  add("two birds in one tick, listed the other way", {{190'000, 500'000}, {110'000, 500'000}}, up);
  add("exactly touching is no contact", {{206'000, 460'016}, kAside}, up);
  add("back from above the top", {{1'330'000, 500'000}, kAside}, {0, {2'900, 14'000}});
  add("no speed at all", {{450'000, 40'000}, kAside}, {});
  add("full speed at the last tick", {{900'000, 600'000, -2'500, 40'000, 1'560'000}, kAside},
      {7'200, {8'700, 11'600}});
  add("a lane narrower than one tick's flight",
      {{150'000, 500'000, 2'500, 149'999, 150'700}, kAside}, up);
  add("starts on a bound, heading out",
      {{170'000, 500'000, 900, 100'000, 170'000}, {100'000, 700'000, -900, 100'000, 300'000}}, up);
  add("a shared lane",
      {{700'000, 500'000, 1'000, 700'000, 1'200'000},
       {600'000, 500'000, 1'000, 600'000, 1'100'000}},
      {0, {9'000, 8'000}});
  add("meet just too late", {{700'000, 500'000, 10, 700'000, 1'200'000}, {861'600, 500'000}}, up);
  add("meet at the last tick", {{700'000, 500'000, 10, 700'000, 1'200'000}, {861'599, 500'000}},
      up);
  add("one bird", {kAside}, up);
  add("in the corner", {{900'000, 449'999, 5, 449'999, 950'000}, kAside}, up);
  add("out of the arena", {{900'000, 860'001}, kAside}, up);
  add("too fast a bird", {{900'000, 500'000, 2'501, 800'000, 950'000}, kAside}, up);
  add("too fast a shot", {{900'000, 500'000}, kAside}, {0, {8'700, 11'601}});
  add("too late a shot", {{900'000, 500'000}, kAside}, {7'201, {}});
}

// Draws aimed shots at random levels until `count` of them are as wanted.
void add_found(Cases& cases, Dice& dice, const char* name, int count, bool assist,
               const std::function<bool(const ShotResult&, const Shot&)>& wanted) {
  while (count > 0) {
    const BirdsPuzzle level = dice.birds_level();
    for (int i = 0; i < 100; ++i) {
      const Shot shot = dice.aimed_shot(level);
      if (!wanted(judge(level, shot, assist), shot)) continue;
      cases.push_back({name, level, shot, assist});
      --count;
      break;
    }
  }
}

// Neighbouring shots, one unit apart, that hit different numbers of birds.
void add_knife_edges(Cases& cases, Dice& dice) {
  for (int found = 0; found < 100;) {
    const BirdsPuzzle level = dice.birds_level();
    Shot shot = dice.aimed_shot(level);
    const std::size_t hits = judge(level, shot, false).hits.size();
    for (Shot next = shot; ++next.velocity.x, !check(next); shot = next) {
      if (judge(level, next, false).hits.size() == hits) continue;
      cases.insert(cases.end(), {{"one unit before a change", level, shot},
                                 {"one unit after a change", level, next}});
      ++found;
      break;
    }
  }
}

}  // namespace

Cases cases() {
  Cases cases;
  Dice dice(101);
  add_edges(cases);
  add_knife_edges(cases, dice);
  for (int i = 0; i < 100; ++i)
    cases.push_back({"any shot", dice.birds_level(), dice.shot(), i % 2 == 0});
  add_found(cases, dice, "aimed", 250, false, [](const ShotResult&, const Shot&) { return true; });
  add_found(cases, dice, "a win", 200, true, [](const ShotResult& verdict, const Shot& shot) {
    return verdict.won && verdict.played == shot;
  });
  add_found(cases, dice, "assisted", 200, true,
            [](const ShotResult& verdict, const Shot& shot) { return verdict.played != shot; });
  add_found(cases, dice, "a long chain", 200, false,
            [](const ShotResult& verdict, const Shot&) { return verdict.hits.size() >= 4; });
  add_found(cases, dice, "two hits in a tick", 30, false,
            [](const ShotResult& verdict, const Shot&) {
              return std::ranges::adjacent_find(verdict.hits, {}, &Hit::tick) != verdict.hits.end();
            });
  add_found(cases, dice, "a late hit", 30, false, [](const ShotResult& verdict, const Shot& shot) {
    return !verdict.hits.empty() && verdict.hits.back().tick - shot.release_tick > 440;
  });
  add_found(cases, dice, "assisted near full speed", 30, true,
            [](const ShotResult& verdict, const Shot& shot) {
              return verdict.played != shot && length_squared(shot.velocity) > Int{14'400} * 14'400;
            });
  return cases;
}

}  // namespace stonecutter::birds
