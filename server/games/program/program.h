#pragma once

#include <atomic>
#include <filesystem>

#include <tl/expected.hpp>

#include "games/program/health_log.h"
#include "games/program/host/pool.h"
#include "games/program/protocol.h"
#include "games/program/settings.h"
#include "rules/game_failure.h"

namespace stonecutter::program {

template <typename T>
using Answer = tl::expected<T, rules::GameFailure>;

// A game program's methods, answered by its processes. Any thread may call it.
class Program {
 public:
  // Throws one line for the operator if it cannot start.
  Program(const std::filesystem::path& file, Settings settings);

  [[nodiscard]] const Description& description() const { return description_; }

  // These wait, and throw rules::GameFailure. None is asked of a process that judges play. An error
  // is the program's reason for refusing.
  tl::expected<std::string, std::string> validate(const std::string& level);
  Judgment judge(const std::string& level, const std::string& attempt);
  // For a thread that runs only when a core is idle, so does the process.
  std::optional<Generated> generate(int difficulty, std::uint64_t seed);
  std::optional<Solved> solve(const std::string& level);
  tl::expected<std::string, std::string> draw(const std::string& level, const std::string* attempt);

  // Returns at once. A try that is judged `apart` cannot hold up play. `done` must be quick.
  void judge_later(const std::string& level, const std::string& attempt, bool apart,
                   std::function<void(Answer<Judgment>)> done);

  // The same for a picture, which a process of its own draws. That judges the try first, so that
  // `draw` is only ever given a legal one.
  struct Picture {
    std::string svg;      // Empty if the program refused.
    std::string problem;  // With the try.
  };
  void draw_later(const std::string& level, const std::string* attempt,
                  std::function<void(Answer<Picture>)> done);

  [[nodiscard]] rules::ProgramHealth health() const;

  // So that the first move need not wait for a process to start.
  void start_judges() { judges_.start(); }
  // Fails whatever waits for anything but `judge_later`, now and from now on.
  void stop_tools();

 private:
  template <typename T>
  using Refusable = tl::expected<T, std::string>;

  // Whether a file has been written since.
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] Pool::Options pool_options(Launch::Priority priority);
  [[nodiscard]] Pool::Options judging_options(bool for_play);
  [[nodiscard]] Pool::Options drawing_options();
  [[nodiscard]] Stamp stamp() const;
  std::vector<Request> greeting();
  std::optional<std::string> take_description(const Reply& reply);
  void remember(const std::string& params, const Judgment& judgment);

  template <typename T>
  Request request(std::string_view method, std::string params, T (*read)(const nlohmann::json&),
                  std::function<void(Answer<Refusable<T>>)> done) const;
  template <typename T>
  Refusable<T> call(Pool& pool, std::string_view method, std::string params,
                    T (*read)(const nlohmann::json&));

  std::filesystem::path file_;
  Settings settings_;
  Stamp first_stamp_ = stamp();
  Description description_;
  std::atomic<bool> described_ = false;
  HealthLog health_;

  // Some of the first tries of play, for a process that starts from a changed file.
  std::mutex mutex_;
  std::vector<std::pair<std::string, Judgment>> remembered_;
  std::atomic<int> left_to_remember_ = 32;

  Pool judges_{judging_options(true)};
  Pool judges_apart_{judging_options(false)};
  Pool drawers_{drawing_options()};
  Pool tools_{pool_options(Launch::Priority::kLow)};
  Pool idle_tools_{pool_options(Launch::Priority::kIdle)};
};

}  // namespace stonecutter::program
