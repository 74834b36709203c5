#include "telemetry/process.h"

#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace stonecutter::telemetry {
namespace {

const std::chrono::duration<double> start_time =
    std::chrono::system_clock::now().time_since_epoch();

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double resident_bytes() {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double open_descriptors() {
  constexpr const char* kFolder = "/proc/self/fd";
  // From Linux 6.2 the folder's size is the count, which saves listing thousands of entries.
  if (struct stat folder{}; stat(kFolder, &folder) == 0 && folder.st_size > 0)
    return static_cast<double>(folder.st_size);
  std::error_code error;
  return static_cast<double>(std::distance(std::filesystem::directory_iterator(kFolder, error),
                                           std::filesystem::directory_iterator()));
}

double most_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<double>(limit.rlim_cur);
}

}  // namespace

std::vector<prometheus::MetricFamily> process_metrics() {
  using enum prometheus::MetricType;
  return {
      {"process_cpu_seconds_total",
       "Processor time used.",
       Counter,
       {{.counter = {processor_seconds()}}}},
      {"process_resident_memory_bytes", "Resident memory.", Gauge, {{.gauge = {resident_bytes()}}}},
      {"process_open_fds",
       "Open descriptors, one for each connection among them.",
       Gauge,
       {{.gauge = {open_descriptors()}}}},
      {"process_max_fds", "The limit on descriptors.", Gauge, {{.gauge = {most_descriptors()}}}},
      {"process_start_time_seconds",
       "When the process started, in Unix time.",
       Gauge,
       {{.gauge = {start_time.count()}}}},
  };
}

}  // namespace stonecutter::telemetry
