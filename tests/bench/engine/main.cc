// Benchmarks of the rules and the generators, on one core. Each prints rows of docs/performance.md.
#include <iostream>
#include <map>

#include "bench/engine/measures.h"
#include "bench/table.h"
#include "levels/generate.h"

namespace stonecutter::bench {

void measure_making(const levels::LevelTools& tools, std::size_t count, double aim) {
  constexpr int kRounds = 3;
  levels::GenerationRequest request{.tools = &tools, .count = count, .threads = 1};
  const Trial making = timed([&] {
    ++request.seed;
    if (const auto made = levels::generate(request); !made) throw std::runtime_error(made.error());
  });
  const double rate = static_cast<double>(count) / medians(kRounds, {making}).front();
  print_row(fmt::format("making {} levels, evenly over the bands", tools.game->name()),
            fmt::format("{:.1f}/s", rate), "", "", fmt::format("{}/s", aim), rate >= aim);
}

}  // namespace stonecutter::bench

int main(int argc, char** argv) {
  namespace bench = stonecutter::bench;
  const std::map<std::string, void (*)()> benchmarks{{"birds", bench::measure_birds},
                                                     {"shapes", bench::measure_shapes}};
  if (argc != 2 || !benchmarks.contains(argv[1])) {
    std::cerr << "usage: bench_engine birds|shapes\n";
    return 2;
  }
  try {
    benchmarks.at(argv[1])();
  } catch (const std::exception& error) {
    std::cerr << "bench_engine: " << error.what() << '\n';
    return 1;
  }
}
