// Benchmarks of the built server under load. Each prints the table that its page of the manual has.
#include <iostream>

#include <sys/resource.h>

#include "bench/load/rig.h"

namespace {

namespace bench = stonecutter::bench;
using stonecutter::test::Words;

// Empty if the words name no benchmark.
std::function<void()> benchmark_in(Words words) {
  const std::map<std::string, void (*)()> benchmarks{
      {"growth", bench::measure_growth},
      {"learner", bench::measure_learner},
      {"overload", bench::measure_overload},
      {"playlist_boards", bench::measure_playlist_boards},
      {"playlist_moves", bench::measure_playlist_moves},
      {"programs", bench::measure_programs},
      {"races", bench::measure_races},
      {"replica", bench::measure_replica},
      {"retention", bench::measure_retention},
      {"serving", bench::measure_serving},
      {"soak", bench::measure_soak}};
  if (words.empty()) return {};
  if (words.size() == 1 && benchmarks.contains(words[0])) return benchmarks.at(words[0]);

  const std::string name = words.front();
  std::string program;
  if (words.size() >= 2 && words.end()[-2] == "against") {
    program = words.back();
    words.resize(words.size() - 2);
  }
  if (name == "methods" || name == "neighbours") {
    words.erase(words.begin());
    return std::bind_front(name == "methods" ? bench::measure_methods : bench::measure_neighbours,
                           words, program);
  }
  if (program.empty()) return {};
  return std::bind_front(bench::measure_against, words, program);
}

}  // namespace

int main(int argc, char** argv) {
  const auto benchmark = benchmark_in({argv + 1, argv + argc});
  if (!benchmark) {
    std::cerr << "usage: bench_load growth|overload|programs|races|replica|retention|serving|soak\n"
                 "       bench_load learner|playlist_boards|playlist_moves\n"
                 "       bench_load methods|neighbours [ROW...] [against PROGRAM]\n"
                 "       bench_load [ROW...] against PROGRAM\n";
    return 2;
  }
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  std::cout << std::unitbuf;
  try {
    benchmark();
  } catch (const std::exception& error) {
    std::cerr << "bench_load: " << error.what() << '\n';
    return 1;
  }
}
