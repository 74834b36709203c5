#include "games/program/host/pool.h"

#include <algorithm>
#include <ranges>
#include <system_error>

#include <fmt/format.h>
#include <sys/eventfd.h>

namespace stonecutter::program {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr std::size_t kMostWaiting = 1'024;
// With more setbacks than this, a job is a suspect even if it was never the oldest.
constexpr int kMostSetbacks = 2;
// A process that has spent this long on one request is given no more, in case it hangs.
constexpr milliseconds kStall = 20ms;
constexpr milliseconds kLongestIdle = 1min;
// After more breakdowns in a row, a process starts only when there is work for it.
constexpr int kMostEagerRestarts = 3;

// Honest players wait out the pause after a bad request, so that one stays short.
milliseconds pause_after(int breakdowns, bool failed_to_start) {
  const int doubling = 1 << std::min(breakdowns - 1, 10);
  return failed_to_start ? std::min<milliseconds>(100ms * doubling, 10s)
                         : std::min<milliseconds>(10ms * (doubling - 1), 500ms);
}

Breakdown busy(const char* detail) { return {Breakdown::Cause::kBusy, detail, 1s}; }

}  // namespace

Pool::Pool(Options options)
    : options_(std::move(options)),
      wake_up_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      processes_(1 + options_.processes) {
  if (wake_up_.number() < 0)
    throw std::system_error(errno, std::generic_category(), "cannot host a game program");
}

void Pool::ask(Request request) {
  const Instant deadline = Instant::clock::now() + 10s + (3 * options_.time_to_answer);
  std::unique_lock lock(mutex_);
  if (stopping_) {
    lock.unlock();
    return request.fail(busy("it has been stopped"));
  }
  new_jobs_.push_back({std::move(request), deadline});
  if (new_jobs_.size() > 1) return;
  lock.unlock();
  start();
}

void Pool::start() {
  if (const std::scoped_lock lock(mutex_); !stopping_ && !thread_.joinable())
    thread_ = std::thread(&Pool::run, this);
  eventfd_write(wake_up_.number(), 1);
}

void Pool::stop() {
  if (const std::scoped_lock lock(mutex_); std::exchange(stopping_, true)) return;
  eventfd_write(wake_up_.number(), 1);
  if (thread_.joinable()) thread_.join();
  take_new_jobs();
  for (const auto* queue : {&waiting_, &suspects_}) {
    for (const Job& job : *queue) job.request.fail(busy("it has been stopped"));
  }
}

void Pool::run() {
  block_signals();
  while (take_new_jobs()) {
    const Instant now = Instant::clock::now();
    give_out_jobs(now);
    give_out_a_suspect(now);
    start_processes(now);
    turn_away_jobs(now);
    publish_state();
    wait_and_read();
  }
  for (Process& process : processes_) {
    if (process.greeted) std::ranges::move(process.in_flight, std::back_inserter(waiting_));
    process = {};
  }
  publish_state();
}

bool Pool::take_new_jobs() {
  const std::scoped_lock lock(mutex_);
  std::ranges::move(new_jobs_, std::back_inserter(waiting_));
  new_jobs_.clear();
  return !stopping_;
}

void Pool::give_out_jobs(Instant now) {
  const auto load = [&](const Process& process) {
    const bool stalled = !process.in_flight.empty() && now - process.since > kStall;
    return process.is_ready() && !stalled ? process.in_flight.size() : options_.depth;
  };
  for (; !waiting_.empty(); waiting_.pop_front()) {
    Process& process = *std::ranges::min_element(shared(), {}, load);
    if (load(process) >= options_.depth) break;
    send(process, std::move(waiting_.front()), now);
  }
}

void Pool::give_out_a_suspect(Instant now) {
  Process& process = processes_.front();
  if (!process.is_ready() || !process.in_flight.empty()) return;
  if (suspects_.empty()) {
    process = {};
    return;
  }
  send(process, std::move(suspects_.front()), now);
  suspects_.pop_front();
}

void Pool::start_processes(Instant now) {
  const auto is_starting = [](const Process& own) { return own.connection && !own.greeted; };
  const bool eager = options_.stays_ready && breakdowns_in_a_row_ <= kMostEagerRestarts;
  for (Process& process : shared()) {
    if (process.connection || now < next_start_) continue;
    if (eager || std::ssize(waiting_) > std::ranges::count_if(shared(), is_starting))
      start_process(process, now);
  }
  if (!suspects_.empty() && !processes_.front().connection && now >= next_start_)
    start_process(processes_.front(), now);
}

void Pool::start_process(Process& process, Instant now) {
  try {
    process.connection = std::make_unique<Connection>(options_.launch);
  } catch (const std::runtime_error& error) {
    return on_breakdown(process, {Breakdown::Cause::kNoStart, error.what()}, now);
  }
  for (Request& request : options_.greeting()) send(process, {std::move(request)}, now);
}

void Pool::send(Process& process, Job job, Instant now) {
  job.id = ++last_id_;
  process.connection->add_request(job.id, job.request.method, job.request.params);
  if (process.in_flight.empty()) process.since = now;
  if (process.greeted) ++process.jobs_given;
  process.in_flight.push_back(std::move(job));
}

void Pool::turn_away_jobs(Instant now) {
  for (; waiting_.size() > kMostWaiting; waiting_.pop_back())
    waiting_.back().request.fail(busy("too many requests are waiting for it"));

  const auto turn_away = [&](std::deque<Job>& queue, std::span<const Process> its_processes) {
    const bool hopeless = failed_start_ && now < next_start_ &&
                          std::ranges::none_of(its_processes, &Process::is_ready);
    for (; !queue.empty() && (hopeless || queue.front().deadline <= now); queue.pop_front())
      queue.front().request.fail(hopeless ? *failed_start_ : busy("it is too far behind"));
  };
  turn_away(waiting_, shared());
  turn_away(suspects_, std::span(processes_).first(1));
}

void Pool::publish_state() {
  running_ = static_cast<int>(std::ranges::count_if(
      processes_, [](const Process& own) { return own.connection != nullptr; }));
  failing_ = breakdowns_in_a_row_ > kMostEagerRestarts ||
             (failed_start_ && std::ranges::none_of(shared(), &Process::is_ready));
}

void Pool::wait_and_read() {
  Instant now = Instant::clock::now();
  Instant until = Instant::max();
  // A start that has just come due is not waited past.
  if (now < next_start_ + kStall) until = std::max(next_start_, now + 1ms);
  for (const auto* queue : {&waiting_, &suspects_}) {
    if (!queue->empty()) until = std::min({until, queue->front().deadline, now + 100ms});
  }
  descriptors_.assign(1, {wake_up_.number(), POLLIN});
  for (const Process& process : processes_) {
    if (!process.connection) continue;
    process.connection->flush();
    std::ranges::copy(process.connection->descriptors(now), std::back_inserter(descriptors_));
    until = std::min(until, deadline_of(process));
    if (const Instant time = process.connection->standard_error().readable_from(); now < time)
      until = std::min(until, time);
  }

  poll_until(descriptors_, until);
  now = Instant::clock::now();
  if (eventfd_t count = 0; descriptors_[0].revents != 0) eventfd_read(wake_up_.number(), &count);
  auto polled = std::span<const pollfd>(descriptors_).subspan(1);
  for (Process& process : processes_) {
    if (!process.connection) continue;
    auto breakdown = process.connection->exchange(
        polled.first<Connection::kDescriptors>(), now,
        [&](std::int64_t id, const Reply& reply) { return take_reply(process, id, reply, now); });
    polled = polled.subspan(Connection::kDescriptors);
    if (breakdown) {
      on_breakdown(process, std::move(*breakdown), now);
    } else if (deadline_of(process) <= now) {
      on_deadline(process, now);
    }
  }
}

std::optional<Breakdown> Pool::take_reply(Process& process, std::int64_t id, const Reply& reply,
                                          Instant now) {
  const auto job = std::ranges::find(process.in_flight, id, &Job::id);
  if (job == process.in_flight.end())
    return Breakdown{Breakdown::Cause::kBadOutput, "it replied twice, or with a wrong id"};
  if (auto problem = job->request.take(reply))
    return Breakdown{Breakdown::Cause::kBadOutput, std::move(*problem), {}, id};
  // Most programs take requests one by one, so each one's time runs from when it is the oldest.
  if (job == process.in_flight.begin()) process.since = now;
  process.in_flight.erase(job);
  if (process.greeted) {
    breakdowns_in_a_row_ = 0;
  } else if (process.in_flight.empty()) {
    process.greeted = true;
    failed_start_.reset();
    failed_starts_in_a_row_ = 0;
    options_.on_start();
    process.connection->standard_error().send_to(options_.on_standard_error);
  }
  return std::nullopt;
}

Instant Pool::deadline_of(const Process& process) const {
  if (process.in_flight.empty())
    return options_.stays_ready ? Instant::max() : process.since + kLongestIdle;
  return process.since + (process.greeted ? options_.time_to_answer : options_.time_to_start);
}

void Pool::on_deadline(Process& process, Instant now) {
  if (process.in_flight.empty()) {
    process = {};
    return;
  }
  const std::chrono::duration<double> limit = deadline_of(process) - process.since;
  on_breakdown(process,
               {Breakdown::Cause::kTimeout,
                fmt::format("it did not answer {} within {:g} s{}",
                            process.in_flight.front().request.method, limit.count(),
                            process.greeted ? "" : "; does it flush its output after each reply?")},
               now);
}

void Pool::on_breakdown(Process& process, Breakdown breakdown, Instant now) {
  Process ended = std::exchange(process, {});
  ended.connection.reset();
  const milliseconds pause = pause_after(
      ended.greeted ? ++breakdowns_in_a_row_ : ++failed_starts_in_a_row_, !ended.greeted);
  next_start_ = std::max(next_start_, now + pause);
  if (!ended.greeted) {
    breakdown = {Breakdown::Cause::kNoStart, std::move(breakdown.detail), pause};
    failed_start_ = breakdown;
  }
  options_.on_breakdown(breakdown);
  if (!ended.greeted || ended.in_flight.empty()) return;
  if (const auto known = std::ranges::find(ended.in_flight, breakdown.request_id, &Job::id);
      known != ended.in_flight.end())
    std::rotate(ended.in_flight.begin(), known, known + 1);

  if (ended.jobs_given == 1 || !options_.asks_again) {
    ended.in_flight.front().request.fail(breakdown);
  } else if (&process == &processes_.front()) {
    suspects_.push_front(std::move(ended.in_flight.front()));
  } else {
    suspects_.push_back(std::move(ended.in_flight.front()));
  }
  ended.in_flight.pop_front();
  for (Job& job : std::views::reverse(ended.in_flight)) {
    if (++job.setbacks > kMostSetbacks) {
      suspects_.push_back(std::move(job));
    } else {
      waiting_.push_front(std::move(job));
    }
  }
}

}  // namespace stonecutter::program
