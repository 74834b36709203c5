// Benchmarks of the built server under load. Each prints the table that its page of the manual has.
#include <iostream>

#include <sys/resource.h>

#include "bench/load/rig.h"

int main(int argc, char** argv) {
  namespace bench = stonecutter::bench;
  const std::map<std::string, void (*)()> benchmarks{
      {"growth", bench::measure_growth},     {"overload", bench::measure_overload},
      {"programs", bench::measure_programs}, {"races", bench::measure_races},
      {"replica", bench::measure_replica},   {"serving", bench::measure_serving},
      {"soak", bench::measure_soak}};
  const bool against = argc == 3 && std::string_view(argv[1]) == "against";
  if (!against && (argc != 2 || !benchmarks.contains(argv[1]))) {
    std::cerr << "usage: bench_load growth|overload|programs|races|replica|serving|soak, or "
                 "against PROGRAM\n";
    return 2;
  }
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  std::cout << std::unitbuf;
  try {
    against ? bench::measure_against(argv[2]) : benchmarks.at(argv[1])();
  } catch (const std::exception& error) {
    std::cerr << "bench_load: " << error.what() << '\n';
    return 1;
  }
}
