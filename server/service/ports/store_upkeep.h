#pragma once

#include <istream>
#include <memory>

#include "service/support/task.h"

namespace stonecutter::service {

// The store as a whole, rather than what is in it.
class StoreUpkeep {
 public:
  virtual ~StoreUpkeep() = default;

  // False from a failure until a write succeeds again, which the store tries by itself.
  [[nodiscard]] virtual bool is_writable() const = 0;
  // True for one server at most of those that share the store.
  [[nodiscard]] virtual bool is_leader() const = 0;
  // A consistent copy of everything, to be read from its start. One at a time.
  virtual Task<std::unique_ptr<std::istream>> back_up() = 0;
};

}  // namespace stonecutter::service
