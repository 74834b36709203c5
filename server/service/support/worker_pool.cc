#include "service/support/worker_pool.h"

#include <exception>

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
  std::exception_ptr failure;
  co_await suspend([&](Resume resume) {
    boost::asio::post(*threads_, [&, resume = std::move(resume)] {
      // On Linux this applies to the calling thread alone, and to the threads that it starts.
      // Unlike a nice one, such a thread gives up its core the moment that another wakes.
      if (const sched_param none{}; priority_ == Priority::kLowest)
        sched_setscheduler(0, SCHED_IDLE, &none);
      try {
        job();
      } catch (...) {
        failure = std::current_exception();
      }
      resume();
    });
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace stonecutter::service
