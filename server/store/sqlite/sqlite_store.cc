#include "store/sqlite/sqlite_store.h"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include "service/support/refusal.h"
#include "store/sql/backend.h"
#include "store/sql/reads.h"
#include "store/sql/writes.h"
#include "store/sqlite/backup.h"
#include "store/sqlite/checkpointer.h"
#include "store/sqlite/folder_lock.h"
#include "store/sqlite/gathered_writes.h"
#include "store/sqlite/schema.h"

namespace stonecutter::store {
namespace {

// Runs each statement as it is added, until a required one changes nothing.
class ImmediateBatch final : public StatementBatch {
 public:
  ImmediateBatch(SqliteConnection& database, bool follows_a_move)
      : database_(&database), follows_a_move_(follows_a_move) {}

  // SQLite would give the last move's number again if that move were gone, and AUTOINCREMENT would
  // cost every commit a page. Under load, nearly every move follows another and need not look.
  std::optional<std::int64_t> number_for_move() override {
    constexpr std::string_view kSelect = R"(
        SELECT number + 1 FROM move_marks
        WHERE kind = ?1 AND number >= (SELECT coalesce(max(number), 0) FROM moves))";
    has_move_ = true;
    if (follows_a_move_) return std::nullopt;
    return reads::first(database_->values<std::int64_t>(kSelect, MoveMark::kGiven));
  }
  [[nodiscard]] bool added_a_move() const { return held_ && has_move_; }

  [[nodiscard]] const Dialect& dialect() const override { return database_->dialect(); }
  // There is one writer, so all commits take turns.
  void touch(service::Id) override {}

  [[nodiscard]] bool held() const { return held_; }
  [[nodiscard]] bool has_written() const { return has_written_; }

 private:
  void add(Role role, std::string_view sql, Values parameters) override {
    if (!held_ || (role == Role::kNote && !changed_)) return;
    changed_ = database_->execute(sql, parameters, nullptr) > 0;
    held_ = changed_ || role != Role::kRequired;
    has_written_ |= changed_;
  }

  bool try_now(std::string_view sql, Values parameters) override {
    add(Role::kPlain, sql, parameters);
    return changed_;
  }

  SqliteConnection* database_;
  bool follows_a_move_;
  bool has_move_ = false;
  bool held_ = true;
  bool changed_ = true;
  bool has_written_ = false;
};

class SqliteBackend final : public Backend {
 public:
  explicit SqliteBackend(const std::filesystem::path& folder)
      : folder_(folder),
        lock_(folder),
        writer_(open_database(folder / kDatabaseFile, sqlite_migrations())),
        log_writes_(writer_.log_file()),
        checkpointer_(folder / kDatabaseFile, writer_) {
    while (readers_.size() < kReaders) {
      // The first read opens the WAL, which must not wait until descriptors have run out.
      readers_.emplace_back(folder / kDatabaseFile, SqliteConnection::Access::kRead)
          .value<int>("PRAGMA user_version");
    }
  }

  void read(std::size_t reader, const std::function<void(SqlConnection&)>& work) override {
    work(readers_.at(reader));
  }

  // A savepoint costs a copy of every page that is then changed. Nearly every commit holds, or
  // fails before it has changed anything, so a group is first tried without.
  void commit(std::span<Commit* const> group) override {
    const auto turn = checkpointer_.take_turn();
    log_writes_.forget();
    size_cache_now_and_then();
    writer_.transaction("BEGIN IMMEDIATE", [&] {
      follows_a_move_ = false;
      if (std::ranges::all_of(group, [&](Commit* commit) { return write_whole_or_not(*commit); }))
        return true;
      writer_.run("ROLLBACK");
      writer_.run("BEGIN IMMEDIATE");
      for (Commit* commit : group) {
        writer_.run("SAVEPOINT one");
        if (!write_whole_or_not(*commit)) writer_.run("ROLLBACK TO one");
        writer_.run("RELEASE one");
      }
      return true;
    });
  }

  bool wipe_log() override { return checkpointer_.empty_log(); }

  // The copy has no name once it is open, so it takes room only until it has been sent.
  std::unique_ptr<std::istream> back_up() override {
    try {
      const DraftFile copy(folder_ / "backup");
      SqliteConnection source(folder_ / kDatabaseFile, SqliteConnection::Access::kRead);
      write_backup(source, copy.path());
      return std::make_unique<std::ifstream>(copy.path(), std::ios::binary);
    } catch (const std::exception& error) {
      throw service::Refusal(
          service::Reason::kNoBackup,
          std::string("the data folder cannot take a copy of the database: ") + error.what());
    }
  }

 private:
  // The pages that play keeps changing are about a quarter of the file. A page takes memory only
  // once it is used.
  void size_cache_now_and_then() {
    constexpr std::size_t kGroupsBetween = 1'024;
    constexpr std::int64_t kFewestPages = 2'048;
    constexpr std::int64_t kMostPages = 32'768;
    if (groups_++ % kGroupsBetween != 0) return;
    writer_.run_script(fmt::format("PRAGMA cache_size = {}", std::clamp(writer_.pages_in_file() / 4,
                                                                        kFewestPages, kMostPages)));
  }

  // False if it failed half way.
  bool write_whole_or_not(Commit& commit) {
    ImmediateBatch batch(writer_, follows_a_move_);
    writes::write_all(batch, commit.writes);
    commit.held = batch.held();
    follows_a_move_ = batch.added_a_move();
    return batch.held() || !batch.has_written();
  }

  std::filesystem::path folder_;
  // Closed from the bottom up: the writer goes last, so that it checkpoints.
  FolderLock lock_;
  SqliteConnection writer_;
  GatheredWrites log_writes_;
  Checkpointer checkpointer_;
  std::vector<SqliteConnection> readers_;
  bool follows_a_move_ = false;  // In this transaction. A failure, and so any rollback, clears it.
  std::size_t groups_ = 0;
};

}  // namespace

std::unique_ptr<service::Store> open_sqlite_store(const std::filesystem::path& folder) {
  return store_on(std::make_unique<SqliteBackend>(folder));
}

}  // namespace stonecutter::store
