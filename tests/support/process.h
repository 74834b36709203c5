#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "support/temp_folder.h"

namespace stonecutter::test {

using Words = std::vector<std::string>;

struct Exit {
  int status = 0;  // 128 more than the signal, if one ended it.
  std::string out;
  std::string err;
};

// The path of a program that was built beside this test.
std::string built(const std::string& name);

// A child process with only `environment` for variables. It is killed if it outlives this.
class Process {
 public:
  explicit Process(const Words& command, const std::string& input = {},
                   const Words& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Waits for a line of standard output. Empty at its end.
  std::string read_line() const;
  [[nodiscard]] pid_t id() const { return id_; }
  void signal(int number) const;
  Exit wait();

 private:
  TempFolder folder_;
  pid_t id_ = 0;
  int out_ = -1;
};

// Runs the stonecutter program to its end.
Exit stonecutter(Words arguments, const std::string& input = {}, const Words& environment = {});

// `stonecutter serve` on free loopback ports, once it is ready.
struct Serving {
  explicit Serving(const std::string& data_dir, const Words& flags = {},
                   const Words& environment = {},
                   const std::string& program = built("stonecutter"));

  Process process;
  std::string http;
  std::string grpc;
};

Words lines_of(const std::string& text);

}  // namespace stonecutter::test
