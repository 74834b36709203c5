#include "service/support/worker_pool.h"

#include <exception>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <sched.h>

#include "service/support/permit.h"

namespace stonecutter::service {

WorkerPool::WorkerPool(std::size_t threads, int capacity, Priority priority)
    : threads_(std::make_unique<boost::asio::thread_pool>(threads)),
      capacity_(capacity),
      free_permits_(capacity),
      priority_(priority) {}

WorkerPool::~WorkerPool() { threads_->join(); }

Task<> WorkerPool::execute(std::function<void()> job) {
  const Permit permit(free_permits_);
  Waiter waiter;
  co_await suspend([&](Resume resume) {
    const std::scoped_lock lock(mutex_);
    if (abandoned_) {
      waiter.failure = std::make_exception_ptr(shutting_down());
      resume();
      return;
    }
    waiter.resume = std::move(resume);
    waiters_.insert(&waiter);
    boost::asio::post(*threads_, std::bind_front(&WorkerPool::work, this, std::move(job), &waiter));
  });
  if (waiter.failure) std::rethrow_exception(waiter.failure);
}

void WorkerPool::work(const std::function<void()>& job, Waiter* waiter) {
  // On Linux this applies to the calling thread alone, and to the threads that it starts.
  // Unlike a nice one, such a thread gives up its core the moment that another wakes.
  if (const sched_param none{}; priority_ == Priority::kLowest)
    sched_setscheduler(0, SCHED_IDLE, &none);
  std::exception_ptr failure;
  try {
    if (!abandoned_) job();
  } catch (...) {
    failure = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  if (waiters_.erase(waiter) == 0) return;
  waiter->failure = std::move(failure);
  std::exchange(waiter->resume, nullptr)();
}

void WorkerPool::abandon() {
  const std::scoped_lock lock(mutex_);
  abandoned_ = true;
  for (Waiter* waiter : std::exchange(waiters_, {})) {
    waiter->failure = std::make_exception_ptr(shutting_down());
    std::exchange(waiter->resume, nullptr)();
  }
}

}  // namespace stonecutter::service
