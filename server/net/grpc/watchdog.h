#pragma once

#include <chrono>
#include <mutex>

#include <boost/intrusive/list.hpp>

namespace stonecutter::net {

// Ends waits that have gone on too long. All are given the same time, so one queue does what would
// take a timer each. Any thread may call it.
class Watchdog {
 public:
  class Wait : public boost::intrusive::list_base_hook<> {
   public:
    virtual ~Wait() = default;
    // Called under the watchdog's lock, so the wait cannot be released and destroyed meanwhile.
    virtual void on_overdue() = 0;

   private:
    friend Watchdog;
    std::chrono::steady_clock::time_point due_;
  };

  explicit Watchdog(std::chrono::milliseconds patience) : patience_(patience) {}

  void watch(Wait& wait) {
    wait.due_ = std::chrono::steady_clock::now() + patience_;
    const std::scoped_lock lock(mutex_);
    waits_.push_back(wait);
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
    while (!waits_.empty() && waits_.front().due_ <= now)
      waits_.pop_front_and_dispose([](Wait* wait) { wait->on_overdue(); });
  }

 private:
  std::chrono::milliseconds patience_;
  std::mutex mutex_;
  boost::intrusive::list<Wait> waits_;
};

}  // namespace stonecutter::net
