#pragma once

#include <atomic>
#include <mutex>

#include "service/ports/feed_store.h"
#include "service/support/async_event.h"

namespace stonecutter::service {

// Something kept in memory that follows the store.
class View {
 public:
  virtual ~View() = default;

  // Called with a snapshot, and then with changes at ever later positions, one call at a time.
  // Changes may overlap those before them. A server that falls far behind is given a snapshot
  // again.
  virtual void apply(const Changes& changes) = 0;
};

// The one way to commit. It carries the store's changes to the views, which learn of this server's
// own writes as they would of another's. Any thread may call it.
class Feed {
 public:
  explicit Feed(FeedStore& store);
  ~Feed();

  // The views must outlive it. Call this first.
  Task<> start(std::vector<View*> views);

  // As FeedStore's. The views show the writes as soon as any one of them asks for: see ViewUpdate.
  Task<bool> commit(std::vector<Write> writes, Source source = Source::kServer);
  // Has the views show every commit that this server has made.
  Task<> catch_up_if_behind();
  // The same for every server's commits. It costs a read.
  Task<> catch_up();

  // Keeps up with what other servers write, and with commits whose outcome was not learnt, until
  // `stop`.
  Task<> follow();
  void stop();
  // Of the last change that the views show.
  [[nodiscard]] std::int64_t position() const { return position_; }

 private:
  Task<bool> commit_and_show(std::vector<Write> writes, Source source, ViewUpdate when);
  void apply(const Changes& changes, std::int64_t commits);

  FeedStore* store_;
  std::vector<View*> views_;
  AsyncEvent changed_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::atomic<std::int64_t> position_ = -1;
  std::atomic<std::int64_t> commits_made_ = 0;
  std::atomic<std::int64_t> commits_shown_ = 0;
};

}  // namespace stonecutter::service
