#include "store/postgres/group_commit.h"

#include <set>

#include <fmt/format.h>

#include "store/postgres/locks.h"
#include "store/sql/writes.h"

namespace stonecutter::store::postgres {
namespace {

// One commit's statements, kept to be sent with others.
class Plan final : public StatementBatch {
 public:
  Plan(const PgConnection& connection, Backend::Commit& commit)
      : dialect_(&connection.dialect()), commit_(&commit) {
    writes::write_all(*this, commit.writes);
  }

  [[nodiscard]] const Dialect& dialect() const override { return *dialect_; }
  void touch(service::Id owner) override { owners_.insert(owner); }

  void add_writes(std::set<service::Id>& owners, std::vector<const Request*>& requests) const {
    owners.insert(owners_.begin(), owners_.end());
    for (const auto& [role, request] : steps_) {
      if (role != Role::kNote) requests.push_back(&request);
    }
  }

  // Takes the counts of its own writes from `changed`. Returns whether it held.
  bool add_notes(std::vector<int>::const_iterator& changed,
                 std::vector<const Request*>& notes) const {
    bool held = true;
    bool last_changed = true;
    for (const auto& [role, request] : steps_) {
      if (role != Role::kNote) last_changed = *changed++ > 0;
      if (role == Role::kNote && last_changed) notes.push_back(&request);
      if (role == Role::kRequired && !last_changed) held = false;
    }
    return held;
  }

  void mark_held() { commit_->held = true; }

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
  std::vector<const Request*> requests{&begin, nullptr};
  for (const Plan* plan : plans) plan->add_writes(owners, requests);
  // Every replica takes them in the same order, so that groups do not deadlock.
  const Request lock(
      "SELECT count(pg_advisory_xact_lock(owner)) FROM unnest(?1::bigint[]) AS owner",
      to_values(fmt::format("{{{}}}", fmt::join(owners, ","))));
  requests[1] = &lock;
  std::vector<int> changed;
  try {
    changed = connection.run_all(requests);
  } catch (const DatabaseError&) {
    // Nothing can have been committed. This covers a connection that had died, and a deadlock over
    // a unique value that no lock stands for.
    changed = connection.run_all(requests);
  }
  changed.erase(changed.begin(), changed.begin() + 2);
  return changed;
}

// Commits them all, or else none and returns those whose preconditions failed.
Plans try_together(PgConnection& connection, const Plans& plans) {
  static const Request lock_feed(kTakeLock, to_values(Lock::kFeed));
  static const Request notify("NOTIFY stonecutter", {});
  static const Request commit("COMMIT", {});
  const std::vector<int> changed = make_writes(connection, plans);
  auto next = changed.begin();
  std::vector<const Request*> ending;
  Plans failed;
  for (Plan* plan : plans) {
    if (!plan->add_notes(next, ending)) failed.push_back(plan);
  }
  if (!failed.empty()) {
    connection.run("ROLLBACK");
    return failed;
  }
  // Sequences commit out of order. Under this lock they cannot, so a reader of the feed misses
  // nothing.
  if (!ending.empty()) ending.insert(ending.begin(), {&lock_feed, &notify});
  ending.push_back(&commit);
  connection.run_all(ending);
  for (Plan* plan : plans) plan->mark_held();
  return {};
}

}  // namespace

void commit_group(PgConnection& connection, std::span<Backend::Commit* const> group) {
  std::vector<Plan> all;
  all.reserve(group.size());
  Plans hopeful;
  for (Backend::Commit* commit : group) hopeful.push_back(&all.emplace_back(connection, *commit));
  // One may have failed only for what another that failed had written, so each is tried alone.
  Plans doubtful;
  while (!hopeful.empty()) {
    const Plans failed = try_together(connection, hopeful);
    if (failed.empty() || hopeful.size() == 1) break;
    for (Plan* plan : failed) std::erase(hopeful, plan);
    doubtful.insert(doubtful.end(), failed.begin(), failed.end());
  }
  for (Plan* plan : doubtful) try_together(connection, {plan});
}

}  // namespace stonecutter::store::postgres
