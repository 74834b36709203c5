#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace stonecutter::program {

class ProgramGame;

// How game programs are run.
struct Settings {
  int judge_milliseconds = 1'000;
  int other_seconds = 60;  // For a start, and for every method but `judge`.
  int memory_mib = 512;    // For each process. 0 for no limit.
  int judges = 2;          // The processes that judge play.
  // Whether a request that a process failed on is given to a fresh one.
  bool asks_again = true;

  // Each may be null, and is called on any thread.
  std::function<void(std::string_view game, std::string_view line)> on_standard_error;
  std::function<void(std::string_view game)> on_start;
  std::function<void(std::string_view game, std::string_view cause, std::string_view detail)>
      on_failure;
};

}  // namespace stonecutter::program
