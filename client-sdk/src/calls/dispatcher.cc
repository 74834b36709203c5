#include "dispatcher.h"

#include <string>
#include <utility>

namespace stonecutter::sdk {
namespace {

Error too_many(std::size_t limit, const std::string& what) {
  return {v1::CODE_RESOURCE_EXHAUSTED, "a client may have " + std::to_string(limit) + " " + what};
}

class Unheeded final : public Task {
 public:
  explicit Unheeded(Job<void> job) : job_(std::move(job)) {}

  void run(Context& context) override { static_cast<void>(job_(context)); }
  void refuse(Error /*error*/) override {}
  void report() override {}

 private:
  Job<void> job_;
};

}  // namespace

Ticket start(Core& core, std::unique_ptr<Task> task, const CallOptions& call_options) {
  return core.dispatcher.start(std::move(task), call_options);
}

Context Dispatcher::context_here(const CallOptions& call_options) {
  const std::scoped_lock lock(mutex_);
  return context_for(call_options.sign_in ? authenticator_->new_account(*call_options.sign_in)
                                          : authenticator_->current());
}

Ticket Dispatcher::start(std::unique_ptr<Task> task, const CallOptions& call_options) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return {};
  const auto account =
      call_options.sign_in ? authenticator_->new_account(*call_options.sign_in) : account_ahead();
  const auto entry = std::make_shared<Entry>(
      Entry{std::move(task), {}, context_for(account), call_options.sign_in != nullptr});
  unreported_.insert(entry);
  if (unreported_.size() > kMostCalls) {
    entry->task->refuse(too_many(kMostCalls, "calls whose callbacks have not run; call poll()"));
    due_.push_back({entry});
  } else {
    if (call_options.prepare) call_options.prepare(entry->context);
    queue_.push_back(entry);
    wake();
  }
  return Ticket(entry->stop);
}

Context Dispatcher::context_for(const std::shared_ptr<Account>& account) {
  Context context{*authenticator_, *outbox_, account, {blocking_.get_token()}};
  context.follow_up = [this, account](Job<void> job) { follow_up(account, std::move(job)); };
  context.restart_deadline();
  return context;
}

// A sign-in that has failed still counts until its callback, since the game cannot know yet.
std::shared_ptr<Account> Dispatcher::account_ahead() const {
  std::shared_ptr<Account> latest = authenticator_->current();
  for (const auto& entry : unreported_) {
    const auto& account = entry->context.account;
    if (entry->signs_in && !entry->stop.stop_requested() && account->number > latest->number)
      latest = account;
  }
  return latest;
}

void Dispatcher::wake() {
  if (threads_.empty()) threads_.emplace_back([this] { work(); });
  changed_.notify_all();
}

void Dispatcher::follow_up(const std::shared_ptr<Account>& account, Job<void> job) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return;
  queue_.push_front(std::make_shared<Entry>(
      Entry{std::make_unique<Unheeded>(std::move(job)), {}, context_for(account)}));
  unreported_.insert(queue_.front());
  wake();
}

void Dispatcher::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closed_ || (!busy_ && !queue_.empty()); });
    if (closed_) return;
    std::shared_ptr<Entry> entry = std::move(queue_.front());
    queue_.pop_front();
    busy_ = true;
    lock.unlock();

    Context context = entry->context;
    context.cutoff.stop = entry->stop.get_token();
    context.deliver = [&](std::function<void()> callback) { deliver(entry, std::move(callback)); };
    context.step_aside = [&] { return step_aside(*entry); };
    entry->task->run(context);

    lock.lock();
    if (entry->aside) {
      --aside_;
    } else {
      busy_ = false;
    }
    due_.push_back({std::move(entry)});
  }
}

void Dispatcher::deliver(const std::shared_ptr<Entry>& entry, std::function<void()> callback) {
  std::unique_lock lock(mutex_);
  if (changed_.wait(lock, entry->stop.get_token(), [&] { return due_.size() < kMostDue; }))
    due_.push_back({entry, std::move(callback)});
}

Result<void> Dispatcher::step_aside(Entry& entry) {
  const std::scoped_lock lock(mutex_);
  if (aside_ == kMostLasting)
    return tl::unexpected(too_many(kMostLasting, "watches, searches and exports at once"));
  entry.aside = true;
  busy_ = false;
  ++aside_;
  if (!closed_ && threads_.size() <= aside_) threads_.emplace_back([this] { work(); });
  changed_.notify_all();
  return {};
}

std::size_t Dispatcher::poll() {
  std::size_t ran = 0;
  std::unique_lock lock(mutex_);
  // What falls due meanwhile waits for the next poll, so that a frame always ends.
  for (std::size_t left = due_.size(); left > 0 && !due_.empty(); --left) {
    Due due = std::move(due_.front());
    due_.pop_front();
    if (!due.callback) unreported_.erase(due.entry);
    changed_.notify_all();
    lock.unlock();
    if (!due.entry->stop.stop_requested()) {
      ++ran;
      due.callback ? due.callback() : due.entry->task->report();
    }
    due = {};
    lock.lock();
  }
  return ran;
}

void Dispatcher::cancel_all() {
  std::vector<std::stop_source> stops;
  {
    const std::scoped_lock lock(mutex_);
    // Those in the queue go first, or one would begin as the running one stops.
    for (const auto& entry : queue_) stops.push_back(entry->stop);
    for (const auto& entry : unreported_) stops.push_back(entry->stop);
    stops.push_back(std::exchange(blocking_, {}));
  }
  for (std::stop_source& stop : stops) stop.request_stop();
}

void Dispatcher::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
  lock.unlock();
  cancel_all();
  for (std::thread& thread : threads_) thread.join();
  lock.lock();
  // Callbacks may hold the core, and what they hold may call back in as it is destroyed.
  const auto dropped = std::exchange(unreported_, {});
  queue_.clear();
  due_.clear();
  lock.unlock();
}

}  // namespace stonecutter::sdk
