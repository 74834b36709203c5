#include "cli/serve/process_control.h"

#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <tuple>

#include <sys/resource.h>

#include "telemetry/log.h"

namespace stonecutter::cli {
namespace {

constexpr std::chrono::milliseconds kBetweenLooksForSignals{20};

}  // namespace

void raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void exit_anyway_after(std::chrono::seconds time) {
  std::thread([time] {
    std::this_thread::sleep_for(time);
    telemetry::log_error("the store did not finish in time; exiting without it");
    std::_Exit(1);
  }).detach();
}

void exit_well_after(std::chrono::seconds time) {
  std::thread([time] {
    std::this_thread::sleep_for(time);
    std::_Exit(0);
  }).detach();
}

sigset_t take_over_signals() {
  sigset_t stopping;
  sigemptyset(&stopping);
  sigaddset(&stopping, SIGTERM);
  sigaddset(&stopping, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stopping, nullptr);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  // A write past `ulimit -f` then fails, as on a full disk. Game programs would inherit SIG_IGN.
  std::ignore = std::signal(SIGXFSZ, [](int) {});
  return stopping;
}

void exit_on_signal_until(const std::stop_token& started, sigset_t stopping) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any pause;
  while (!pause.wait_for(lock, started, kBetweenLooksForSignals,
                         [&] { return started.stop_requested(); })) {
    if (const timespec at_once{}; sigtimedwait(&stopping, nullptr, &at_once) < 0) continue;
    telemetry::log_info("stopping on a signal before the start was over");
    std::_Exit(0);
  }
}

}  // namespace stonecutter::cli
