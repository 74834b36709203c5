#pragma once

#include <chrono>
#include <mutex>

#include <boost/intrusive/set.hpp>

namespace stonecutter::net {

// Ends waits that have gone on too long. One queue does what would take a timer each. Any thread
// may call it.
class Watchdog {
 public:
  class Wait : public boost::intrusive::set_base_hook<> {
   public:
    virtual ~Wait() = default;
    // Called under the watchdog's lock, so the wait cannot be released and destroyed meanwhile.
    virtual void on_overdue() = 0;

   private:
    friend Watchdog;
    friend bool operator<(const Wait& a, const Wait& b) { return a.due_ < b.due_; }

    std::chrono::steady_clock::time_point due_;
  };

  void watch(Wait& wait, std::chrono::steady_clock::time_point due) {
    wait.due_ = due;
    const std::scoped_lock lock(mutex_);
    waits_.insert(waits_.end(), wait);
  }

  // False if it was found overdue first.
  bool release(Wait& wait) {
    const std::scoped_lock lock(mutex_);
    if (!wait.is_linked()) return false;
    waits_.erase(waits_.iterator_to(wait));
    return true;
  }

  void end_overdue() {
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex_);
    while (!waits_.empty() && waits_.begin()->due_ <= now)
      waits_.erase_and_dispose(waits_.begin(), [](Wait* wait) { wait->on_overdue(); });
  }

 private:
  std::mutex mutex_;
  boost::intrusive::multiset<Wait> waits_;
};

}  // namespace stonecutter::net
