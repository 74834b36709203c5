#include "races.h"

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "backoff.h"

namespace stonecutter::sdk {
namespace {

constexpr std::chrono::milliseconds kPollInterval{500};

// Waits, and gives what comes next a deadline of its own. False if it was canceled.
bool rest(Context& context, std::chrono::milliseconds time) {
  const bool going_on =
      pause_for(time, context.authenticator.channel().options(), context.cutoff.stop);
  context.restart_deadline();
  return going_on;
}

class Watch {
 public:
  Watch(Context& context, v1::WatchRaceRequest request,
        const std::function<void(const v1::RaceEvent&)>& on_event)
      : context_(&context), request_(std::move(request)), on_event_(&on_event) {}

  Result<void> by_streaming() {
    const Options& options = context_->authenticator.channel().options();
    for (Backoff backoff(options);;) {
      const int before = request_.after_event();
      std::optional<Error> broken;
      auto opened = context_->authenticator.with_token(
          *context_->account, context_->cutoff,
          [&](std::string_view token) { return listen(token, broken); });
      if (end_) return *end_;
      if (!broken) return opened;
      if (options.max_attempts <= 1) return tl::unexpected(*broken);
      // Whatever broke it, the next request will be refused if it should be.
      if (request_.after_event() != before) backoff = Backoff(options);
      if (!rest(*context_, backoff.after(*broken))) return canceled();
    }
  }

  Result<void> by_polling() {
    while (true) {
      v1::GetRaceRequest request;
      request.set_race_id(request_.race_id());
      request.set_code(request_.code());
      request.set_after_event(request_.after_event());
      const auto page =
          context_->call_as_player<v1::GetRaceResponse>("RaceService/GetRace", request);
      if (!page) return tl::unexpected(page.error());
      pin(page->race().id());
      for (const v1::RaceEvent& event : page->events()) take(event);
      if (end_) return *end_;
      const bool behind = request_.after_event() < page->race().last_event();
      const v1::RaceState state = page->race().state();
      if (!behind && (state == v1::RACE_STATE_FINISHED || state == v1::RACE_STATE_CANCELED))
        return {};
      const bool more = behind && !page->events().empty();
      if (!rest(*context_, more ? std::chrono::milliseconds(0) : kPollInterval)) return canceled();
    }
  }

 private:
  // An error after the first message goes into `broken` instead.
  Result<void> listen(std::string_view token, std::optional<Error>& broken) {
    std::stop_source hang_up;
    const std::stop_callback pass_on(context_->cutoff.stop, [&] { hang_up.request_stop(); });
    bool heard = false;
    auto result = context_->authenticator.channel().stream<v1::WatchRaceResponse>(
        "RaceService/WatchRace", request_,
        [&](const v1::WatchRaceResponse& message) {
          heard = true;
          pin(message.race_id());
          if (message.has_event()) take(message.event());
          if (end_ && !*end_) hang_up.request_stop();
        },
        token, {hang_up.get_token(), context_->cutoff.deadline});
    if (result || !heard || hang_up.stop_requested()) return result;
    broken = result.error();
    return {};
  }

  // "The race that I am in" may be another by the time that the watch resumes.
  void pin(const std::string& race_id) {
    if (race_id.empty()) return;
    request_.set_race_id(race_id);
    request_.clear_code();
  }

  void take(const v1::RaceEvent& event) {
    const int last = request_.after_event();
    if (end_ || event.number() <= last) return;
    if (event.number() - 1 != last) {
      end_ = tl::unexpected(Error{v1::CODE_DATA_LOSS, "the race's event " + std::to_string(last) +
                                                          " was followed by event " +
                                                          std::to_string(event.number())});
      return;
    }
    request_.set_after_event(event.number());
    if (*on_event_) context_->deliver([on_event = on_event_, event] { (*on_event)(event); });
    if (event.has_result()) end_ = Result<void>();
  }

  Context* context_;
  v1::WatchRaceRequest request_;
  const std::function<void(const v1::RaceEvent&)>* on_event_;
  std::optional<Result<void>> end_;
};

}  // namespace

Result<v1::FindRaceResponse> search_for_race(Context& context, v1::FindRaceRequest request) {
  if (context.cutoff.stop.stop_requested()) return canceled();
  // Left alone, the search could still be matched, into a race that nobody plays. It is queued by
  // the thread that cancels, so that it comes before that thread's next search.
  const std::stop_callback call_off(context.cutoff.stop, [&] {
    context.follow_up([](Context& later) { return cancel_search(later).map([](const auto&) {}); });
  });
  while (true) {
    auto reply = context.call_as_player<v1::FindRaceResponse>("RaceService/FindRace", request);
    if (!reply || reply->state() != v1::SEARCH_STATE_SEARCHING) return reply;
    // Only now, so that a cancel_search behind it finds a search to call off.
    if (!request.existing_only()) {
      if (auto aside = context.step_aside(); !aside) return tl::unexpected(aside.error());
    }
    request.set_existing_only(true);
    if (!rest(context, kPollInterval)) return canceled();
  }
}

Result<std::optional<v1::Race>> cancel_search(Context& context) {
  v1::LeaveRaceRequest request;
  request.set_search_only(true);
  return context.call_as_player<v1::LeaveRaceResponse>("RaceService/LeaveRace", request)
      .map([](const v1::LeaveRaceResponse& reply) {
        return reply.has_race() ? std::optional(reply.race()) : std::nullopt;
      });
}

Result<void> watch_race(Context& context, v1::WatchRaceRequest request,
                        const std::function<void(const v1::RaceEvent&)>& on_event) {
  Watch watch(context, std::move(request), on_event);
  const auto streamed = context.step_aside().and_then([&] { return watch.by_streaming(); });
  return streamed || streamed.error().code != v1::CODE_UNIMPLEMENTED ? streamed
                                                                     : watch.by_polling();
}

}  // namespace stonecutter::sdk
