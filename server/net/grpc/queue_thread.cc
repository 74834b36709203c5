#include "net/grpc/queue_thread.h"

#include <mutex>
#include <thread>

#include <absl/functional/any_invocable.h>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <grpcpp/alarm.h>
#include <grpcpp/completion_queue.h>

namespace stonecutter::net {
namespace {

namespace execution = boost::asio::execution;
using Job = absl::AnyInvocable<void()>;
using HomeExecutor = boost::asio::io_context::executor_type;

// What Asio asks of an executor. All but the running of a job is left to the home loop.
template <typename Worker, typename Home>
struct GuestExecutor {
  Worker* worker;
  Home home;

  void execute(Job job) const { worker->add(std::move(job)); }

  [[nodiscard]] boost::asio::execution_context& query(execution::context_t) const {
    return home.context();
  }
  static constexpr execution::blocking_t query(execution::blocking_t) {
    return execution::blocking.never;
  }
  [[nodiscard]] GuestExecutor require(execution::blocking_t::never_t) const { return *this; }
  [[nodiscard]] auto require(execution::outstanding_work_t::tracked_t tracked) const {
    auto busy = boost::asio::require(home, tracked);
    return GuestExecutor<Worker, decltype(busy)>{worker, std::move(busy)};
  }

  friend bool operator==(const GuestExecutor& a, const GuestExecutor& b) noexcept {
    return a.worker == b.worker;
  }
};

}  // namespace

class QueueThread::Worker final : Event {
 public:
  Worker(std::unique_ptr<grpc::ServerCompletionQueue> own_queue, const HomeExecutor& home,
         const std::atomic<int>& users)
      : queue(std::move(own_queue)),
        executor(GuestExecutor<Worker, HomeExecutor>{this, home}),
        home_(home),
        users_(&users) {}

  void add(Job job) {
    const std::scoped_lock lock(mutex_);
    if (stopped_) {
      boost::asio::post(home_, std::move(job));
      return;
    }
    jobs_.push_back(std::move(job));
    if (!awake_ && !std::exchange(alarm_is_set_, true))
      alarm_.Set(queue.get(), gpr_inf_past(GPR_CLOCK_MONOTONIC), static_cast<Event*>(this));
  }

  void stop() {
    if (!thread_.joinable()) return;
    // As a job, so that no alarm is set from then on.
    add([this] { stopping_ = true; });
    thread_.join();
  }

  const std::unique_ptr<grpc::ServerCompletionQueue> queue;
  const Executor executor;

 private:
  void run() {
    void* tag = nullptr;
    for (bool ok = false; queue->Next(&tag, &ok);) {
      wake();
      static_cast<Event*>(tag)->happen(ok);
      while (take_jobs()) {
        for (Job& job : taken_) job();
      }
    }
  }

  void happen(bool) override {
    const std::scoped_lock lock(mutex_);
    alarm_is_set_ = false;
  }

  void wake() {
    const std::scoped_lock lock(mutex_);
    awake_ = true;
  }

  // False if there are none, and then the next must set the alarm.
  bool take_jobs() {
    taken_.clear();
    const std::scoped_lock lock(mutex_);
    taken_.swap(jobs_);
    awake_ = !taken_.empty();
    if (!awake_ && stopping_ && *users_ == 0 && !std::exchange(stopped_, true)) queue->Shutdown();
    return awake_;
  }

  HomeExecutor home_;
  const std::atomic<int>* users_;
  std::vector<Job> taken_;
  bool stopping_ = false;

  std::mutex mutex_;
  std::vector<Job> jobs_;
  grpc::Alarm alarm_;
  bool alarm_is_set_ = false;
  bool awake_ = false;
  bool stopped_ = false;

  std::thread thread_{&Worker::run, this};
};

QueueThread::QueueThread(std::unique_ptr<grpc::ServerCompletionQueue> queue, const Executor& home)
    : worker_(std::make_unique<Worker>(std::move(queue), *home.target<HomeExecutor>(), users_)) {}

QueueThread::~QueueThread() { stop(); }

grpc::ServerCompletionQueue* QueueThread::queue() const { return worker_->queue.get(); }

const Executor& QueueThread::executor() const { return worker_->executor; }

void QueueThread::stop() { worker_->stop(); }

}  // namespace stonecutter::net
