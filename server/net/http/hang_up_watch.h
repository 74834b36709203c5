#pragma once

#include <cstdint>
#include <functional>

#include "net/event_loops.h"

namespace stonecutter::net {

enum class HangUp : std::uint8_t {
  kSendsNoMore,  // The peer has closed, or has only shut its own side. TCP does not say which.
  kGone,
};

// Reports a peer's hanging up for as long as it lives, even one that came before it. It reads
// nothing, so what the peer has sent meanwhile stays for the connection. Only for the loop's
// thread.
class HangUpWatch {
 public:
  // `report` is called from the loop, and may destroy the watch. Without a descriptor to spare for
  // watching, it never is.
  HangUpWatch(const Executor& loop, int descriptor, std::function<void(HangUp)> report);
  ~HangUpWatch();
  HangUpWatch(const HangUpWatch&) = delete;
  HangUpWatch& operator=(const HangUpWatch&) = delete;

 private:
  class OfLoop;

  OfLoop* all_;
  int descriptor_;
};

}  // namespace stonecutter::net
