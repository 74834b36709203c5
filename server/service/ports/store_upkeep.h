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
  // Empties the write-ahead log, where that is this server's to do, so that what has been erased is
  // in no file. False if a reader still needs it.
  virtual Task<bool> wipe_log() = 0;
  // A consistent copy of everything, to be read from its start. One at a time.
  virtual Task<std::unique_ptr<std::istream>> back_up() = 0;
};

}  // namespace stonecutter::service
