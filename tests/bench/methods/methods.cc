// Every method's cost at the usual size and at a hundred times, against the size of its reply.
#include <iostream>

#include "bench/methods/playlist_calls.h"
#include "bench/methods/recipes.h"
#include "support/services.h"

namespace stonecutter::bench {
namespace {

constexpr int kTimes = 100;
// What a logarithm grows by from 100 things to 10,000. Only part of any call's cost is such, so
// this is the room for noise too.
constexpr double kLogarithm = 2;

// By name, whether it streams. It throws for one that has no recipe.
std::map<std::string, bool, std::less<>> methods_with(const std::vector<Recipe>& all) {
  std::map<std::string, bool, std::less<>> methods;
  for (const auto* method : test::every_method()) {
    const std::string name = fmt::format("{}/{}", method->service()->name(), method->name());
    if (std::ranges::count(all, name, &Recipe::method) == 0)
      throw std::runtime_error(name + " has no recipe in tests/bench/methods/recipes.cc");
    methods[name] = method->server_streaming();
  }
  return methods;
}

// A word chooses the methods whose names hold it.
std::vector<Recipe> chosen_by(const test::Words& words, std::vector<Recipe> all) {
  std::erase_if(all, [&](const Recipe& recipe) {
    return !words.empty() && std::ranges::none_of(words, [&](const std::string& word) {
      return recipe.method.find(word) != std::string_view::npos;
    });
  });
  if (all.empty()) throw std::runtime_error("no method has such a name");
  return all;
}

void print_costs(const Recipe& recipe, World& usual, World& large) {
  Cost last;
  const auto seconds_in = [&](World& world) -> Trial {
    return [&] { return (last = recipe.call(world)).seconds; };
  };
  const Trial size = [&] { return last.size; };
  const std::vector<double> middle =
      medians(recipe.rounds, {seconds_in(usual), size, seconds_in(large), size});
  const Cost at_usual{middle[0], middle[1]};
  const Cost at_large{middle[2], middle[3]};
  const double cost_growth = at_large.seconds / at_usual.seconds;
  // A reply may be empty.
  const double reply_growth = std::max(1.0, at_large.size) / std::max(1.0, at_usual.size);
  const auto text_of = [&](const Cost& cost) {
    return fmt::format("{:.2f} ms, {:.0f} {}", 1'000 * cost.seconds, cost.size, recipe.unit);
  };
  std::cout << fmt::format("| `{}`{}{} | {} | {} | {:.1f} | {:.1f}{} |\n", recipe.method,
                           recipe.how.empty() ? "" : ", ", recipe.how, text_of(at_usual),
                           text_of(at_large), reply_growth, cost_growth,
                           mark_unless(cost_growth <= kLogarithm * std::max(1.0, reply_growth)));
}

}  // namespace

void measure_methods(const test::Words& rows, const std::string& program) {
  const auto methods = methods_with(recipes());
  const std::vector<Recipe> chosen = chosen_by(rows, recipes());
  World usual(1, program);
  World large(kTimes, program);
  add_playlists(usual, 1);
  add_playlists(large, kTimes);
  std::cout << fmt::format(
      "Medians of one call at a time. Aim: cost grows by at most {} times what the reply does.\n\n"
      "| method | usual size | {} times | reply grows | cost grows |\n"
      "| --- | --- | --- | --- | --- |\n",
      kLogarithm, kTimes);
  for (const Recipe& recipe : chosen) {
    const std::string method(recipe.method);
    for (World* world : {&usual, &large}) world->measure(method, methods.at(method));
    print_costs(recipe, usual, large);
  }
}

}  // namespace stonecutter::bench
