#include "store/postgres/change_listener.h"

#include "store/postgres/locks.h"
#include "telemetry/log.h"

namespace stonecutter::store::postgres {

constexpr std::chrono::milliseconds kCallInterval{500};
constexpr std::chrono::milliseconds kListeningSpell{100};
constexpr std::chrono::seconds kLongestAnswer{3};

ChangeListener::ChangeListener(const std::string& url)
    : connection_(url, [](std::chrono::milliseconds silence) { return silence < kLongestAnswer; }) {
  call_in();
  thread_ = std::jthread(std::bind_front(&ChangeListener::run, this));
}

void ChangeListener::on_change(std::function<void()> listener) {
  const std::scoped_lock lock(mutex_);
  listener_ = std::move(listener);
}

void ChangeListener::run(const std::stop_token& stop) {
  for (auto called = std::chrono::steady_clock::now(); !stop.stop_requested();) {
    try {
      if (const auto now = std::chrono::steady_clock::now();
          !connection_.is_open() || now - called >= kCallInterval) {
        called = now;
        call_in();
      }
      if (connection_.wait_for_notification(kListeningSpell)) tell();
    } catch (const DatabaseError& error) {
      leader_ = false;
      if (reachable_.exchange(false)) {
        telemetry::log_error(std::string("the database is out of reach: ") + error.what());
      } else {
        std::this_thread::sleep_for(2 * kListeningSpell);
      }
    }
  }
}

void ChangeListener::call_in() {
  // A leader that is frozen stops calling in, and so loses its lock.
  if (!connection_.is_open())
    connection_.run_script("SET idle_session_timeout = '10s'; LISTEN stonecutter");
  // A leader asks only to see that the database still answers.
  constexpr std::string_view kLead = R"(
      SELECT CASE WHEN ?1 = 1 THEN true
                  ELSE pg_try_advisory_lock(hashtext(current_schema()), ?2::integer) END)";
  leader_ = connection_.value<int>(kLead, leader_.load(), Lock::kLeader) == 1;
  if (reachable_) return;
  if (epoch_++ > 0) telemetry::log_info("the database is back");
  reachable_ = true;
  // Notifications are not kept for a connection that is away.
  tell();
}

void ChangeListener::tell() {
  const std::scoped_lock lock(mutex_);
  if (listener_) listener_();
}

}  // namespace stonecutter::store::postgres
