#include "store/postgres/postgres_store.h"

#include "service/support/refusal.h"
#include "store/postgres/change_listener.h"
#include "store/postgres/group_commit.h"
#include "store/postgres/schema.h"

namespace stonecutter::store {
namespace {

using postgres::PgConnection;

// For a statement that hangs although the database answers others, as a commit does while its
// synchronous standby is away.
constexpr std::chrono::seconds kLongestStatement{30};

class PostgresBackend final : public Backend {
 public:
  explicit PostgresBackend(const std::string& url) : change_listener_(url) {
    const auto patience = [this](std::chrono::milliseconds silence) {
      return change_listener_.is_reachable() && silence < kLongestStatement;
    };
    while (pool_.size() <= kReaders) pool_.push_back({PgConnection(url, patience)});
  }

  void read(std::size_t reader, const std::function<void(SqlConnection&)>& work) override {
    const bool was_open = usable(reader).is_open();
    try {
      work(usable(reader));
    } catch (const DatabaseError&) {
      // It may only be that this one connection had died while it was idle.
      if (!was_open) throw;
      work(usable(reader));
    }
  }

  void commit(std::span<Commit* const> group) override {
    postgres::commit_group(usable(kReaders), group);
  }

  void on_change(const std::function<void()>& listener) override {
    change_listener_.on_change(listener);
  }
  [[nodiscard]] bool is_leader() const override { return change_listener_.is_leader(); }
  [[nodiscard]] bool is_reachable() const override { return change_listener_.is_reachable(); }

  std::unique_ptr<std::istream> back_up() override {
    throw service::Refusal(
        service::Reason::kNoBackup,
        "this server's data is in PostgreSQL; back it up with pg_dump or pg_basebackup");
  }

 private:
  struct PooledConnection {
    PgConnection connection;
    int epoch = 0;
  };

  // While the database is away no call waits for it: the change listener does.
  PgConnection& usable(std::size_t index) {
    if (!change_listener_.is_reachable()) throw DatabaseError("it is out of reach");
    PooledConnection& pooled = pool_.at(index);
    if (const int epoch = change_listener_.epoch(); std::exchange(pooled.epoch, epoch) != epoch)
      pooled.connection.close();
    return pooled.connection;
  }

  postgres::ChangeListener change_listener_;
  std::vector<PooledConnection> pool_;  // The readers', and then the writer's.
};

}  // namespace

std::unique_ptr<service::Store> open_postgres_store(const std::string& url) {
  postgres::open_database(url, postgres_migrations());
  return store_on(std::make_unique<PostgresBackend>(url));
}

std::string shared_admin_token(const std::string& url, const std::string& candidate) {
  PgConnection connection = postgres::open_database(url, postgres_migrations());
  return postgres::ensure_admin_token(connection, candidate);
}

}  // namespace stonecutter::store
