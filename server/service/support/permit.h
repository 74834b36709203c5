#pragma once

#include <atomic>

#include "service/support/refusal.h"

namespace stonecutter::service {

// Holds one of a bounded number of places for as long as it lives. With none left, it refuses.
class Permit {
 public:
  explicit Permit(std::atomic<int>& free_permits) : free_permits_(&free_permits) {
    if (free_permits_->fetch_sub(1) > 0) return;
    ++*free_permits_;
    throw overloaded();
  }
  ~Permit() { ++*free_permits_; }
  Permit(const Permit&) = delete;
  Permit& operator=(const Permit&) = delete;

 private:
  std::atomic<int>* free_permits_;
};

}  // namespace stonecutter::service
