#include "support/process.h"

#include <array>
#include <csignal>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace stonecutter::test {
namespace {

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Words serve_command(const std::string& program, const std::string& data_dir, const Words& flags) {
  Words command{program,  "serve",       "--data-dir", data_dir,
                "--http", "127.0.0.1:0", "--grpc",     "127.0.0.1:0"};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace

std::string built(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Process::Process(const Words& command, const std::string& input, const Words& environment) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  out_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, folder_.write("in", input).c_str(),
                                   O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, folder_.write("err", "").c_str(),
                                   O_WRONLY, 0);
  const int error = posix_spawnp(&id_, command[0].c_str(), &actions, nullptr,
                                 pointers_to(command).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
  if (id_ != 0) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(out_);
}

std::string Process::read_line() const {
  std::string line;
  for (char byte = 0; byte != '\n' && read(out_, &byte, 1) == 1;) line += byte;
  return line;
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

Exit Process::wait() {
  Exit exit;
  for (std::string line; !(line = read_line()).empty();) exit.out += line;
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  exit.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  exit.err = contents_of(folder_ / "err");
  return exit;
}

Exit stonecutter(Words arguments, const std::string& input, const Words& environment) {
  arguments.insert(arguments.begin(), built("stonecutter"));
  return Process(arguments, input, environment).wait();
}

Serving::Serving(const std::string& data_dir, const Words& flags, const Words& environment,
                 const std::string& program)
    : process(serve_command(program, data_dir, flags), {}, environment) {
  const std::string line = process.read_line();
  if (line.empty()) throw std::runtime_error("the server did not start: " + process.wait().err);
  std::istringstream(line.substr(line.find("http"))) >> http >> grpc;
}

Words lines_of(const std::string& text) {
  Words lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace stonecutter::test
