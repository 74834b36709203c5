#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <utility>

#include "service/support/async_event.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

// Ends a call that lasts, because its client has gone or must make room for another.
class Interruption {
 public:
  // See Call. Either may be null, and both must outlive this.
  using WatchClient = std::function<void(std::function<void()> on_gone)>;
  using StopWaitingForReader = std::function<void()>;

  Interruption(const WatchClient& watch_client, const StopWaitingForReader& stop_waiting)
      : watch_client_(&watch_client), stop_waiting_(&stop_waiting) {}

  // Throws a Refusal if the call should end. Only from the first check on is the client watched, so
  // it is for the call's own thread.
  void check() {
    if (!std::exchange(watching_, true) && *watch_client_)
      (*watch_client_)([this] { interrupt(Cause::kClientGone); });
    if (cause_ == Cause::kClientGone) throw Refusal(Reason::kRequestTimeout, "the client has gone");
    if (cause_ == Cause::kGaveWay) {
      throw Refusal(Reason::kOverloaded,
                    "the server is full, and this address had the most of it; try again shortly",
                    std::chrono::seconds(1));
    }
  }

  // Any thread may call it.
  void give_way() {
    interrupt(Cause::kGaveWay);
    if (*stop_waiting_) (*stop_waiting_)();
  }

  // It is notified when the call should end. Whatever else the call waits for may notify it too.
  AsyncEvent& wake_up() { return wake_up_; }

 private:
  enum class Cause : std::uint8_t { kNone, kClientGone, kGaveWay };

  void interrupt(Cause cause) {
    cause_ = cause;
    wake_up_.notify();
  }

  const WatchClient* watch_client_;
  const StopWaitingForReader* stop_waiting_;
  bool watching_ = false;
  std::atomic<Cause> cause_ = Cause::kNone;
  AsyncEvent wake_up_;
};

}  // namespace stonecutter::service
