#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>

#include <sys/types.h>
#include <unistd.h>

namespace stonecutter::program {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  // -1 if there is none, which `poll` passes over.
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

struct Launch {
  enum class Priority : std::uint8_t { kNormal, kLow, kIdle };

  std::filesystem::path file;  // Absolute.
  int memory_mib = 0;
  Priority priority = Priority::kNormal;
};

// A program, run in its own folder with three pipes and nothing else of this process. It is killed,
// with whatever it has started, when this goes or this process ends in any way. It must not outlast
// the thread that made it.
class ChildProcess {
 public:
  // Throws a std::runtime_error whose text is a clause about the program.
  explicit ChildProcess(const Launch& launch);
  ~ChildProcess() { end(); }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Kills it if it still runs, and says how it ended: "exited with status 3".
  std::string end();

  // This side's ends, which never block.
  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  pid_t id_ = 0;
  std::pair<Descriptor, Descriptor> tether_;
};

}  // namespace stonecutter::program
