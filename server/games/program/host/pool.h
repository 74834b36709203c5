#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "games/program/host/connection.h"

namespace stonecutter::program {

struct Request {
  std::string_view method;  // A literal.
  std::string params;
  // Exactly one of these succeeds, on the pool's thread or the one that asks. `take` fails by
  // saying what is wrong with the reply.
  std::function<std::optional<std::string>(const Reply&)> take;
  std::function<void(const Breakdown&)> fail;
};

// Some processes of one program, and the thread that talks to them. Any thread may call it.
//
// When a process breaks down, its oldest request is the suspect, unless a reply shows another. The
// suspect is asked alone of a fresh process, and fails only if that breaks down too. The others go
// back to the head of the queue.
class Pool {
 public:
  struct Options {
    Launch launch;
    std::size_t processes = 1;
    std::size_t depth = 1;  // Requests in flight on each.
    // If not, each starts when there is work for it, and ends after a minute without.
    bool stays_ready = false;
    bool asks_again = true;
    std::chrono::milliseconds time_to_answer{};
    std::chrono::milliseconds time_to_start{};

    // What a new process must answer before it is given work. None of them needs a `fail`.
    std::function<std::vector<Request>()> greeting;
    std::function<void()> on_start;
    std::function<void(const Breakdown&)> on_breakdown;
    StandardError::OnLine on_standard_error;
  };

  explicit Pool(Options options);
  ~Pool() { stop(); }

  void ask(Request request);
  // Its first request does this too.
  void start();
  // Ends the processes, and fails every request from now on.
  void stop();

  [[nodiscard]] int processes_running() const { return running_; }
  // No process will start, or they keep breaking down with no answer in between.
  [[nodiscard]] bool is_failing() const { return failing_; }

 private:
  struct Job {
    Request request;
    Instant deadline;  // For being given to a process.
    int setbacks = 0;
    std::int64_t id = 0;
  };

  struct Process {
    std::unique_ptr<Connection> connection;  // Null while it is not running.
    bool greeted = false;
    std::deque<Job> in_flight;  // Oldest first.
    std::int64_t jobs_given = 0;
    Instant since;  // When the oldest became so, or when the last was answered.

    [[nodiscard]] bool is_ready() const { return connection && greeted; }
  };

  void run();
  bool take_new_jobs();
  void give_out_jobs(Instant now);
  void give_out_a_suspect(Instant now);
  void start_processes(Instant now);
  void start_process(Process& process, Instant now);
  void send(Process& process, Job job, Instant now);
  void turn_away_jobs(Instant now);
  void publish_state();
  void wait_and_read();
  std::optional<Breakdown> take_reply(Process& process, std::int64_t id, const Reply& reply,
                                      Instant now);
  [[nodiscard]] Instant deadline_of(const Process& process) const;
  void on_deadline(Process& process, Instant now);
  void on_breakdown(Process& process, Breakdown breakdown, Instant now);
  [[nodiscard]] std::span<Process> shared() { return std::span(processes_).subspan(1); }

  Options options_;
  Descriptor wake_up_;

  std::mutex mutex_;
  std::vector<Job> new_jobs_;
  bool stopping_ = false;
  std::thread thread_;
  std::atomic<int> running_ = 0;
  std::atomic<bool> failing_ = false;

  // The rest are the thread's own.
  std::vector<Process> processes_;  // The first is for suspects.
  std::deque<Job> waiting_;
  std::deque<Job> suspects_;
  std::int64_t last_id_ = 0;
  int breakdowns_in_a_row_ = 0;  // With no answer in between.
  int failed_starts_in_a_row_ = 0;
  Instant next_start_;
  std::optional<Breakdown> failed_start_;  // Until one succeeds.
  std::vector<pollfd> descriptors_;
};

}  // namespace stonecutter::program
