#include "store/sqlite/checkpointer.h"

#include <algorithm>

namespace stonecutter::store {
namespace {

using Checkpoint = SqliteConnection::Checkpoint;

// A longer WAL has more changes to each page, which is then copied once for them all. It is full at
// so many times the database's pages, within these bounds, or after so long.
constexpr int kTimesTheDatabase = 8;
constexpr int kShortestLog = 256;
constexpr int kLongestLog = 32'768;
constexpr std::chrono::seconds kLongestLap{2};

constexpr int kPagesInLastPass = 128;
constexpr std::chrono::milliseconds kLongestWaitForReaders{20};
constexpr std::chrono::milliseconds kRestAfterFailure{250};

}  // namespace

Checkpointer::Checkpointer(const std::filesystem::path& file, SqliteConnection& writer)
    : writer_(&writer),
      connection_(file, SqliteConnection::Access::kWrite),
      batches_(connection_.database_file()),
      full_at_(kShortestLog) {
  // Like any first read, this opens the WAL.
  connection_.run("PRAGMA synchronous = FULL");
  connection_.value<int>("PRAGMA user_version");
  connection_.set_patience(kLongestWaitForReaders);
  writer.instead_of_checkpoints(std::bind_front(&Checkpointer::note_commit, this));
  thread_ = std::jthread(std::bind_front(&Checkpointer::run, this));
}

Checkpointer::~Checkpointer() {
  thread_ = {};
  writer_->instead_of_checkpoints([](int) {});
  // The next start copies all of it again.
  if (!batches_.settle()) writer_->keep_log_on_close();
}

// A busy writer would take one mutex again before the other thread had woken.
std::unique_lock<std::mutex> Checkpointer::take_turn() {
  const std::scoped_lock place(next_in_line_);
  return std::unique_lock(turn_);
}

void Checkpointer::note_commit(int pages_in_log) {
  if (pages_in_log_.exchange(pages_in_log) >= full_at_ || pages_in_log < full_at_) return;
  const std::scoped_lock lock(waking_);
  filled_.notify_one();
}

void Checkpointer::run(const std::stop_token& stop) {
  const auto wait = [&](std::chrono::milliseconds longest, const auto& is_over) {
    std::unique_lock lock(waking_);
    filled_.wait_for(lock, stop, longest, is_over);
    return !stop.stop_requested();
  };
  while (wait(kLongestLap, [&] { return pages_in_log_ >= full_at_; })) {
    if (pages_in_log_ > 0 && !copy_all(Checkpoint::kRestart))
      wait(kRestAfterFailure, [] { return false; });
  }
}

bool Checkpointer::copy_all(Checkpoint last_pass) {
  const std::scoped_lock lock(copying_);
  if (!batches_.settle()) return false;
  auto turn = take_turn();
  for (int copied = 0, left = pages_in_log_; left > kPagesInLastPass;) {
    turn.unlock();
    const auto pass = connection_.checkpoint(Checkpoint::kBesideCommits);
    if (!pass || !batches_.settle()) return false;
    const bool held_back_by_reader = pass->copied < std::min(pass->pages, copied + (left / 2));
    if (held_back_by_reader) return false;
    turn = take_turn();
    copied = pass->copied;
    // If commits are about as quick as the copying, they have to wait for more of it.
    const int before = std::exchange(left, pages_in_log_ - copied);
    if (left > before - (before / 8)) break;
  }
  pages_in_log_ = 0;
  full_at_ = static_cast<int>(std::clamp<std::int64_t>(
      kTimesTheDatabase * connection_.pages_in_file(), kShortestLog, kLongestLog));
  return connection_.checkpoint(last_pass).has_value();
}

}  // namespace stonecutter::store
