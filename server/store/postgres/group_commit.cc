#include "store/postgres/group_commit.h"

#include <deque>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "store/postgres/locks.h"
#include "store/sql/failure.h"
#include "store/sql/writes.h"

namespace stonecutter::store::postgres {
namespace {

// Replicas keep out of each other's way by advisory locks. So a write that waits longer than this
// has met someone else's lock, which may stay for hours, while every other commit waits for it.
constexpr const char* kLockWaitOfAWrite = "250ms";
// After so many waits, what is left of the group fails too.
constexpr int kMostBlocked = 3;

class Plan;
using Notes = std::vector<std::pair<const Request*, Plan*>>;

// A statement of this commit gave up waiting for a lock.
struct Blocked : DatabaseError {
  Blocked(const LockTimeout& timeout, Plan* own) : DatabaseError(timeout.what()), plan(own) {}

  Plan* plan;
};

// The statements of one round trip.
class Trip {
 public:
  void add(const Request& request, Plan* author = nullptr) {
    requests_.push_back(&request);
    authors_.push_back(author);
  }

  // Returns how many rows each changed.
  std::vector<int> run(PgConnection& connection) const {
    try {
      return connection.run_all(requests_);
    } catch (const LockTimeout& timeout) {
      if (Plan* author = authors_.at(timeout.request)) throw Blocked(timeout, author);
      throw;
    }
  }

 private:
  std::vector<const Request*> requests_;
  std::vector<Plan*> authors_;
};

// One commit's statements, kept to be sent with others.
class Plan final : public StatementBatch {
 public:
  Plan(const PgConnection& connection, Backend::Commit& commit)
      : dialect_(&connection.dialect()), commit_(&commit) {
    writes::write_all(*this, commit.writes);
  }

  [[nodiscard]] const Dialect& dialect() const override { return *dialect_; }
  void touch(service::Id owner) override { owners_.insert(owner); }

  [[nodiscard]] const std::set<service::Id>& owners() const { return owners_; }

  void add_writes(Trip& trip) {
    for (const auto& [role, request] : steps_) {
      if (role != Role::kNote) trip.add(request, this);
    }
  }

  // Takes the counts of its own writes from `changed`. Returns whether it held.
  bool add_notes(std::vector<int>::const_iterator& changed, Notes& notes) {
    bool held = true;
    bool last_changed = true;
    for (const auto& [role, request] : steps_) {
      if (role != Role::kNote) last_changed = *changed++ > 0;
      if (role == Role::kNote && last_changed) notes.emplace_back(&request, this);
      if (role == Role::kRequired && !last_changed) held = false;
    }
    return held;
  }

  void mark_held() { commit_->held = true; }
  void mark_failed(const DatabaseError& error) {
    commit_->failure = std::make_exception_ptr(report_failure(error));
  }

 private:
  void add(Role role, std::string_view sql, Values parameters) override {
    steps_.emplace_back(role, Request(sql, parameters));
  }

  const Dialect* dialect_;
  Backend::Commit* commit_;
  std::set<service::Id> owners_;
  std::vector<std::pair<Role, Request>> steps_;
};

using Plans = std::vector<Plan*>;

// Opens a transaction, and returns how many rows each of the plans' writes changed.
std::vector<int> make_writes(PgConnection& connection, const Plans& plans) {
  static const Request begin("BEGIN", {});
  std::set<service::Id> owners;
  for (const Plan* plan : plans) owners.insert(plan->owners().begin(), plan->owners().end());
  // Every replica takes them in the same order, so that groups do not deadlock. The wait is cut
  // once they are all counted.
  const Request lock(R"(
      SELECT count(pg_advisory_xact_lock(owner)), set_config('lock_timeout', ?2, true)
      FROM unnest(?1::bigint[]) AS owner)",
                     to_values(fmt::format("{{{}}}", fmt::join(owners, ",")),
                               std::string_view(kLockWaitOfAWrite)));
  Trip trip;
  trip.add(begin);
  trip.add(lock);
  for (Plan* plan : plans) plan->add_writes(trip);
  std::vector<int> changed;
  try {
    changed = trip.run(connection);
  } catch (const Blocked&) {
    throw;
  } catch (const DatabaseError&) {
    // Nothing can have been committed. This covers a connection that had died.
    changed = trip.run(connection);
  }
  changed.erase(changed.begin(), changed.begin() + 2);
  return changed;
}

Request set_lock_wait(const char* wait) {
  return {fmt::format("SET LOCAL lock_timeout = '{}'", wait), {}};
}

void add_to_feed_and_commit(PgConnection& connection, const Notes& notes) {
  static const Request wait_as_usual = set_lock_wait(kUsualLockWait);
  static const Request wait_briefly = set_lock_wait(kLockWaitOfAWrite);
  static const Request lock_feed(kTakeLock, to_values(Lock::kFeed));
  static const Request notify("NOTIFY stonecutter", {});
  static const Request commit("COMMIT", {});
  Trip trip;
  if (!notes.empty()) {
    // Sequences commit out of order. Under this lock they cannot, so a reader of the feed misses
    // nothing.
    for (const Request* request : {&wait_as_usual, &lock_feed, &notify, &wait_briefly})
      trip.add(*request);
    for (const auto& [note, author] : notes) trip.add(*note, author);
    // All who notify take turns at their commits.
    trip.add(wait_as_usual);
  }
  trip.add(commit);
  trip.run(connection);
}

// Commits them all, or else none and returns those whose preconditions failed.
Plans try_together(PgConnection& connection, const Plans& plans) {
  const std::vector<int> changed = make_writes(connection, plans);
  auto next = changed.begin();
  Notes notes;
  Plans failed;
  for (Plan* plan : plans) {
    if (!plan->add_notes(next, notes)) failed.push_back(plan);
  }
  if (!failed.empty()) {
    connection.run("ROLLBACK");
    return failed;
  }
  add_to_feed_and_commit(connection, notes);
  for (Plan* plan : plans) plan->mark_held();
  return {};
}

}  // namespace

void commit_group(PgConnection& connection, std::span<Backend::Commit* const> group) {
  std::vector<Plan> all;
  all.reserve(group.size());
  // Each is a transaction still to be made.
  std::deque<Plans> tries(1);
  for (Backend::Commit* commit : group)
    tries.front().push_back(&all.emplace_back(connection, *commit));
  for (int waits = 0; !tries.empty();) {
    Plans& plans = tries.front();
    try {
      const Plans failed = try_together(connection, plans);
      if (failed.empty() || plans.size() == 1) {
        plans.clear();
      } else {
        // One may have failed only for what another that failed had written, so each is tried
        // alone.
        for (Plan* plan : failed) {
          std::erase(plans, plan);
          tries.push_back({plan});
        }
      }
    } catch (const Blocked& blocked) {
      if (++waits == kMostBlocked) {
        for (Plan* plan : tries | std::views::join) plan->mark_failed(blocked);
        return;
      }
      blocked.plan->mark_failed(blocked);
      std::erase(plans, blocked.plan);
    }
    if (plans.empty()) tries.pop_front();
  }
}

}  // namespace stonecutter::store::postgres
