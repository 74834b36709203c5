#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "stonecutter/error.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter {

// A call that has been started. It may be dropped, and may outlive its client.
class Ticket {
 public:
  Ticket() = default;
  explicit Ticket(std::stop_source stop) : stop_(std::move(stop)) {}

  // From now on none of the call's callbacks begins. The server may have acted on it all the same.
  void cancel() { stop_.request_stop(); }

 private:
  std::stop_source stop_{std::nostopstate};
};

namespace sdk {

struct Context;
struct Core;

// A call's work, which blocks.
template <typename T>
using Job = std::function<Result<T>(Context&)>;

// What a call that does not block does as it joins the queue.
struct CallOptions {
  // Null but for a sign-in. Later calls are for the player whom it signs in.
  std::shared_ptr<const v1::SignInRequest> sign_in;
  // It may be null. It is not run if the call is refused.
  std::function<void(Context&)> prepare;
};

// A job and its callback, whatever their type.
class Task {
 public:
  virtual ~Task() = default;

  virtual void run(Context& context) = 0;
  virtual void refuse(Error error) = 0;
  // After one of those two.
  virtual void report() = 0;
};

Ticket start(Core& core, std::unique_ptr<Task> task, const CallOptions& call_options);

}  // namespace sdk

// A call that does not block. It is made at `then`: before that nothing is sent, put into the
// outbox or bound to a player.
template <typename T>
class [[nodiscard]] Pending {
 public:
  using Callback = std::function<void(Result<T>)>;

  Pending(std::shared_ptr<sdk::Core> core, sdk::Job<T> job, sdk::CallOptions call_options)
      : core_(std::move(core)), job_(std::move(job)), call_options_(std::move(call_options)) {}

  // Starts the call. `done` runs once, inside Client::poll, unless the call is canceled or the
  // client destroyed first. It may be null.
  Ticket then(Callback done) && {
    return sdk::start(*core_, std::make_unique<Started>(std::move(job_), std::move(done)),
                      call_options_);
  }

 private:
  class Started final : public sdk::Task {
   public:
    Started(sdk::Job<T> job, Callback done) : job_(std::move(job)), done_(std::move(done)) {}

    void run(sdk::Context& context) override { result_.emplace(job_(context)); }
    void refuse(Error error) override { result_.emplace(tl::unexpected(std::move(error))); }
    void report() override {
      if (done_) done_(std::move(*result_));
    }

   private:
    sdk::Job<T> job_;
    Callback done_;
    std::optional<Result<T>> result_;
  };

  std::shared_ptr<sdk::Core> core_;
  sdk::Job<T> job_;
  sdk::CallOptions call_options_;
};

}  // namespace stonecutter
