#include "store/sqlite/sqlite_store.h"

#include <list>
#include <mutex>

#include "service/support/worker_pool.h"
#include "store/sqlite/failure.h"
#include "store/sqlite/folder_lock.h"
#include "store/sqlite/reads.h"
#include "store/sqlite/schema.h"
#include "store/sqlite/writer.h"

namespace stonecutter::store {
namespace {

using namespace service;

constexpr const char* kFileName = "stonecutter.db";
constexpr std::size_t kReaders = 4;
constexpr int kMostReadsQueued = 4'096;

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const std::filesystem::path& folder)
      : lock_(folder),
        writer_(open_database(folder / kFileName, sqlite_migrations())),
        threads_(kReaders, kMostReadsQueued, WorkerPool::Priority::kNormal) {
    while (idle_.size() < kReaders) {
      // The first read opens the WAL, which must not wait until descriptors have run out.
      idle_.emplace_back(folder / kFileName, Connection::Access::kRead)
          .value<int>("PRAGMA user_version");
    }
  }

  Task<bool> commit(std::vector<Write> writes) override {
    return writer_.commit(std::move(writes));
  }

  Task<Changes> snapshot() override { return read(reads::snapshot); }
  Task<BoardRecord> board(BoardId id) override { return read(reads::board, id); }
  Task<Changes> changes_after(std::int64_t position) override {
    return read(reads::changes_after, position);
  }
  Task<std::vector<PlayerRecord>> players(std::vector<Id> ids) override {
    return read(reads::players, std::move(ids));
  }
  Task<std::vector<LevelRecord>> levels(std::vector<LevelNumber> numbers) override {
    return read(reads::levels, std::move(numbers));
  }
  Task<std::vector<LevelRecord>> levels_by_id(std::vector<std::string> ids) override {
    return read(reads::levels_by_id, std::move(ids));
  }
  Task<std::vector<LevelRecord>> levels_of_day(rules::Game game, Day day) override {
    return read(reads::levels_of_day, game, day);
  }
  Task<std::optional<DeviceRecord>> device(std::string secret_hash) override {
    return read(reads::device, std::move(secret_hash));
  }
  Task<std::vector<DeviceRecord>> devices(Id player) override {
    return read(reads::devices, player);
  }
  Task<std::optional<LinkCodeRecord>> link_code(std::string code_hash) override {
    return read(reads::link_code, std::move(code_hash));
  }
  Task<std::optional<ProgressRecord>> progress(ProgressKey key) override {
    return read(reads::progress, key);
  }
  Task<std::optional<RunRecord>> run(Id id) override { return read(reads::run, id); }
  Task<std::vector<RunRecord>> runs(ProgressKey key, TurnRange range) override {
    return read(reads::runs, key, range);
  }
  Task<std::vector<MoveRecord>> moves(ProgressKey key, TurnRange range) override {
    return read(reads::moves, key, range);
  }
  Task<std::vector<Score>> scores(Id player) override { return read(reads::scores, player); }
  Task<std::vector<BoardId>> boards(std::optional<rules::Game> game, std::int64_t latest,
                                    int limit) override {
    return read(reads::boards, game, latest, limit);
  }
  Task<std::vector<RunRecord>> flagged_runs(std::int64_t latest, int limit) override {
    return read(reads::flagged_runs, latest, limit);
  }
  Task<std::vector<AuditRecord>> audit(Id player, std::int64_t latest, int limit) override {
    return read(reads::audit, player, latest, limit);
  }

 private:
  // A connection for the length of one read. There are as many as threads, so one is always idle.
  class Loan {
   public:
    explicit Loan(SqliteStore& store) : store_(&store) {
      const std::scoped_lock lock(store_->mutex_);
      lent_.splice(lent_.begin(), store_->idle_, store_->idle_.begin());
    }
    ~Loan() {
      const std::scoped_lock lock(store_->mutex_);
      store_->idle_.splice(store_->idle_.begin(), lent_);
    }
    Connection& connection() { return lent_.front(); }

   private:
    SqliteStore* store_;
    std::list<Connection> lent_;
  };

  template <typename Result, typename... Parameters, typename... Arguments>
  Task<Result> read(Result (*query)(Connection&, Parameters...), Arguments... arguments) {
    return threads_.run([this, query, ... arguments = std::move(arguments)] {
      try {
        return query(Loan(*this).connection(), arguments...);
      } catch (const SqliteError& error) {
        throw report_failure(error);
      }
    });
  }

  // Closed from the bottom up: the writer goes after the readers, so that it checkpoints.
  FolderLock lock_;
  Writer writer_;
  std::mutex mutex_;
  std::list<Connection> idle_;
  WorkerPool threads_;
};

}  // namespace

std::unique_ptr<service::Store> open_sqlite_store(const std::filesystem::path& folder) {
  return std::make_unique<SqliteStore>(folder);
}

}  // namespace stonecutter::store
