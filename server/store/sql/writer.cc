#include "store/sql/writer.h"

#include <algorithm>

#include "service/support/refusal.h"
#include "store/sql/failure.h"

namespace stonecutter::store {

constexpr std::ptrdiff_t kMostQueued = 4'096;
constexpr std::ptrdiff_t kLargestGroup = 256;
// On a slow disk the queue's length alone would allow waits that no caller sits through.
constexpr std::chrono::seconds kLongestQueue{1};
// A server that is not ready is sent no calls, so it has to find out by itself that it can write.
constexpr std::chrono::milliseconds kProbeInterval{500};

Writer::Writer(Backend& backend) : backend_(&backend), thread_(&Writer::run, this) {}

Writer::~Writer() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

// When the queue is full, the source with the most in it gives way.
service::Task<bool> Writer::commit(std::vector<service::Write> writes, service::Source source) {
  Pending pending{{std::move(writes)}};
  co_await service::suspend([&](service::Resume resume) {
    Pending* refused = nullptr;
    pending.resume = std::move(resume);
    std::unique_lock lock(mutex_);
    if (is_full()) refused = queue_.would_overtake(source) ? queue_.pop_back() : &pending;
    if (refused != &pending) queue_.push(source, &pending);
    changed_.notify_one();
    lock.unlock();
    if (refused == nullptr) return;
    refused->failure = std::make_exception_ptr(service::overloaded());
    std::exchange(refused->resume, nullptr)();
  });
  if (pending.failure) std::rethrow_exception(pending.failure);
  co_return pending.held;
}

bool Writer::is_full() const {
  if (queue_.empty()) return false;
  return std::ssize(queue_) >= kMostQueued ||
         std::chrono::steady_clock::now() - queue_.front()->queued > kLongestQueue ||
         std::ssize(queue_) / kLargestGroup * last_group_time_.load() > kLongestQueue;
}

void Writer::run() {
  const auto has_work = [&] { return stopping_ || !queue_.empty(); };
  while (true) {
    Pending probe{{}, [] {}};
    std::unique_lock lock(mutex_);
    if (working_) {
      changed_.wait(lock, has_work);
    } else if (!changed_.wait_for(lock, kProbeInterval, has_work)) {
      queue_.push(service::Source::kServer, &probe);
    }
    if (queue_.empty()) return;
    std::vector<Pending*> group(
        static_cast<std::size_t>(std::min(kLargestGroup, std::ssize(queue_))));
    std::ranges::generate(group, [&] { return queue_.pop_front(); });
    telemetry::set_queue_depth("writes", std::ssize(queue_));
    lock.unlock();
    commit_group(group);
  }
}

void Writer::commit_group(const std::vector<Pending*>& group) {
  try {
    const auto start = std::chrono::steady_clock::now();
    backend_->commit(std::vector<Backend::Commit*>(group.begin(), group.end()));
    last_group_time_ = std::chrono::steady_clock::now() - start;
    telemetry::observe_commit(last_group_time_.load(), group.size());
    // A group in which nothing held has written nothing.
    if (std::ranges::any_of(group, &Pending::held)) working_ = true;
  } catch (const std::exception& error) {
    working_ = false;
    // Not copies of one, which would share its text between threads.
    for (Pending* pending : group)
      pending->failure = std::make_exception_ptr(report_failure(error));
  }
  // Waking a caller frees its Pending, so the function is moved out of it first.
  for (Pending* pending : group) std::exchange(pending->resume, nullptr)();
}

}  // namespace stonecutter::store
