#pragma once

#include <atomic>

#include "service/support/refusal.h"

namespace stonecutter::service {

// Holds one of a bounded number of places for as long as it lives. With none left, it refuses.
class Permit {
 public:
  explicit Permit(std::atomic<int>& room) : room_(&room) {
    if (room_->fetch_sub(1) > 0) return;
    ++*room_;
    throw overloaded();
  }
  ~Permit() { ++*room_; }
  Permit(const Permit&) = delete;
  Permit& operator=(const Permit&) = delete;

 private:
  std::atomic<int>* room_;
};

}  // namespace stonecutter::service
