#include "service/views/feed.h"

#include <algorithm>

#include "service/limits.h"
#include "service/support/refusal.h"
#include "telemetry/log.h"

namespace stonecutter::service {

// Under load there is always news, and each read of it has a fixed cost.
constexpr std::chrono::milliseconds kShortestGap{10};
constexpr std::chrono::milliseconds kLongestGap{500};

Feed::Feed(FeedStore& store) : store_(&store) {
  store_->on_change(std::bind_front(&AsyncEvent::notify, &changed_));
}

Feed::~Feed() { stop(); }

Task<> Feed::start(std::vector<View*> views) {
  views_ = std::move(views);
  apply(co_await store_->snapshot(), 0);
}

Task<bool> Feed::commit(std::vector<Write> writes, Source source) {
  ViewUpdate when = ViewUpdate::kNever;
  for (const Write& write : writes)
    when = std::max(when, std::visit([](const auto& own) { return own.kViewUpdate; }, write));
  if (when == ViewUpdate::kNever) return store_->commit(std::move(writes), source);
  return commit_and_show(std::move(writes), source, when);
}

// A commit that fails is caught up on too, so that the caller sees what came first.
Task<bool> Feed::commit_and_show(std::vector<Write> writes, Source source, ViewUpdate when) {
  const bool held = co_await store_->commit(std::move(writes), source);
  if (++commits_made_ % kLongestFeedBacklog == 0 || when == ViewUpdate::kAtOnce)
    co_await catch_up();
  co_return held;
}

Task<> Feed::catch_up_if_behind() {
  if (commits_shown_ < commits_made_) co_await catch_up();
}

Task<> Feed::follow() {
  while (!stopping_) {
    try {
      co_await catch_up();
    } catch (const Refusal& refusal) {
      telemetry::log_debug(refusal.what());
    }
    co_await AsyncEvent().wait(kShortestGap);
    co_await changed_.wait(kLongestGap);
  }
}

// From then on the store may be closed.
void Feed::stop() {
  if (!stopping_.exchange(true)) store_->on_change(nullptr);
  changed_.notify();
}

Task<> Feed::catch_up() {
  const std::int64_t commits = commits_made_;
  apply(co_await store_->changes_after(position_), commits);
}

void Feed::apply(const Changes& changes, std::int64_t commits) {
  const std::scoped_lock lock(mutex_);
  // Two readers of the feed may finish out of order.
  if (changes.position > position_) {
    if (changes.is_snapshot && position_ >= 0)
      telemetry::log_warning(
          "this server fell behind the feed of changes, and has loaded its views again");
    for (View* view : views_) view->apply(changes);
    position_ = changes.position;
  }
  commits_shown_ = std::max(commits, commits_shown_.load());
}

}  // namespace stonecutter::service
