#include "games/program/host/child_process.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace stonecutter::program {
namespace {

constexpr int kLowNiceness = 10;

std::runtime_error cannot_run(int error, const std::filesystem::path& file) {
  std::error_code unknown;
  std::string why = std::generic_category().message(error);
  if (error == ENOEXEC) why = "it is no binary, and does not begin with #!";
  if (std::filesystem::is_directory(file, unknown)) why = "it is a folder";
  if (std::filesystem::is_regular_file(file, unknown)) {
    if (error == EACCES) why += "; does it need chmod +x?";
    if (error == ENOENT) why = "its #! line names no program here, or ends in a carriage return";
  }
  return std::runtime_error("it cannot be run: " + why);
}

// The end to read, and the end to write.
std::pair<Descriptor, Descriptor> new_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_run(errno, {});
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// All that the child needs, made beforehand, since it may not allocate.
struct Plan {
  const Launch* launch;
  std::string folder;
  std::string path_variable;
  std::array<int, 3> streams;
  int report;  // Takes errno, if the program cannot be run.
  pid_t parent;
};

[[noreturn]] void become_the_program(const Plan& plan) {
  constexpr int kReport = 3;
  const Launch& launch = *plan.launch;
  setpgid(0, 0);
  // This covers the moment before it is tethered.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != plan.parent) _exit(1);
  prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0);

  // When memory runs out, the kernel should take a program before it takes the server.
  if (const int file = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC); file >= 0)
    std::ignore = write(file, "1000", 4);
  if (launch.priority == Launch::Priority::kLow) setpriority(PRIO_PROCESS, 0, kLowNiceness);
  if (const sched_param none{}; launch.priority == Launch::Priority::kIdle)
    sched_setscheduler(0, SCHED_IDLE, &none);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);

  for (int stream = 0; const int end : plan.streams) dup2(end, stream++);
  dup3(plan.report, kReport, O_CLOEXEC);
  closefrom(kReport + 1);

  // Node and .NET reserve far more addresses than they use, so RLIMIT_AS would stop them.
  const rlim_t bytes = static_cast<rlim_t>(launch.memory_mib) << 20;
  if (const rlimit memory{bytes, bytes}; bytes > 0) setrlimit(RLIMIT_DATA, &memory);

  std::ignore = std::signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);

  const std::array<const char*, 2> arguments{launch.file.c_str()};
  const std::array<const char*, 3> variables{plan.path_variable.c_str(), "LANG=C.UTF-8"};
  if (chdir(plan.folder.c_str()) == 0) {
    execve(arguments[0], const_cast<char**>(arguments.data()),
           const_cast<char**>(variables.data()));
  }
  const int error = errno;
  std::ignore = write(kReport, &error, sizeof error);
  _exit(1);
}

// fork would copy the server's page tables, and posix_spawn can set no limit.
[[gnu::noinline]] pid_t start(const Plan& plan) {
  const pid_t id = vfork();  // NOLINT(bugprone-unsafe-functions): the child only sets itself up
  if (id == 0) become_the_program(plan);
  return id;
}

// When one end of a pipe closes, the kernel signals the owner of the other. Nothing is ever written
// to this one, so that happens only as this process lets go of it, even if by kill -9. Unlike a
// parent's death signal, it reaches a wrapper script's children too.
void kill_group_on_close(const Descriptor& end, pid_t group) {
  fcntl(end.number(), F_SETOWN, -group);
  fcntl(end.number(), F_SETSIG, SIGKILL);
  fcntl(end.number(), F_SETFL, O_ASYNC);
}

}  // namespace

ChildProcess::ChildProcess(const Launch& launch) : tether_(new_pipe()) {
  Descriptor report;
  {
    auto in = new_pipe();
    auto out = new_pipe();
    auto err = new_pipe();
    auto reports = new_pipe();
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets a variable
    const char* path = std::getenv("PATH");
    id_ = start({&launch,
                 launch.file.parent_path(),
                 std::string("PATH=") + (path != nullptr ? path : "/usr/local/bin:/usr/bin:/bin"),
                 {in.first.number(), out.second.number(), err.second.number()},
                 reports.second.number(),
                 getpid()});
    if (id_ < 0) throw cannot_run(errno, {});
    input = std::move(in.second);
    output = std::move(out.first);
    errors = std::move(err.first);
    report = std::move(reports.first);
  }
  if (int error = 0; read(report.number(), &error, sizeof error) > 0) {
    end();
    throw cannot_run(error, launch.file);
  }
  kill_group_on_close(tether_.first, id_);
  kill_group_on_close(tether_.second, id_);
  for (const Descriptor* own : {&input, &output, &errors})
    fcntl(own->number(), F_SETFL, O_NONBLOCK);
}

std::string ChildProcess::end() {
  if (id_ <= 0) return {};
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // It may have left its group.
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  if (WIFEXITED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGKILL) return "closed its output, or was killed";
  const char* name = sigabbrev_np(WTERMSIG(status));
  return "died of SIG" + (name != nullptr ? name : std::to_string(WTERMSIG(status)));
}

}  // namespace stonecutter::program
