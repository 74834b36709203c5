#include "store/sqlite/writer.h"

#include <algorithm>

#include "service/support/slot.h"
#include "store/sqlite/failure.h"
#include "store/sqlite/writes.h"

namespace stonecutter::store {

constexpr int kMostQueued = 4'096;
constexpr std::ptrdiff_t kLargestGroup = 256;

Writer::Writer(Connection database) : database_(std::move(database)), room_(kMostQueued) {
  thread_ = std::thread([this] {
    for (auto group = take_group(); !group.empty(); group = take_group()) commit_group(group);
  });
}

Writer::~Writer() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

service::Task<bool> Writer::commit(std::vector<service::Write> writes) {
  const service::Slot slot(room_);
  Pending pending{std::move(writes)};
  co_await service::suspend([&](service::Resume resume) {
    pending.resume = std::move(resume);
    {
      const std::scoped_lock lock(mutex_);
      queue_.push_back(&pending);
    }
    changed_.notify_one();
  });
  if (pending.failure) std::rethrow_exception(pending.failure);
  co_return pending.held;
}

std::vector<Writer::Pending*> Writer::take_group() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
  const auto end = queue_.begin() + std::min(kLargestGroup, std::ssize(queue_));
  std::vector<Pending*> group(queue_.begin(), end);
  queue_.erase(queue_.begin(), end);
  return group;
}

void Writer::commit_group(std::span<Pending* const> group) {
  try {
    database_.transaction("BEGIN IMMEDIATE", [&] {
      for (Pending* pending : group) pending->held = apply_or_undo(pending->writes);
      return true;
    });
  } catch (const std::exception& error) {
    const service::Refusal refusal = report_failure(error);
    for (Pending* pending : group) pending->failure = std::make_exception_ptr(refusal);
  }
  // Waking a caller frees its Pending, so the function is moved out of it first.
  for (Pending* pending : group) std::exchange(pending->resume, nullptr)();
}

bool Writer::apply_or_undo(const std::vector<service::Write>& commit) {
  database_.run("SAVEPOINT one");
  const bool held = std::ranges::all_of(commit, [&](const service::Write& any) {
    return std::visit([&](const auto& own) { return writes::write(database_, own); }, any);
  });
  if (!held) database_.run("ROLLBACK TO one");
  database_.run("RELEASE one");
  return held;
}

}  // namespace stonecutter::store
