#pragma once

#include <atomic>

#include "service/support/refusal.h"

namespace stonecutter::service {

// Holds one of a bounded number of places for as long as it lives. With none left, it refuses.
class Slot {
 public:
  explicit Slot(std::atomic<int>& room) : room_(&room) {
    if (room_->fetch_sub(1) > 0) return;
    ++*room_;
    throw overloaded();
  }
  ~Slot() { ++*room_; }
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;

 private:
  std::atomic<int>* room_;
};

}  // namespace stonecutter::service
