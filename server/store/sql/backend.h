#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "service/limits.h"
#include "service/ports/store.h"
#include "store/sql/sql_connection.h"

namespace stonecutter::store {

// What a database supplies to become a Store. Its calls may block, and fail with a DatabaseError.
class Backend {
 public:
  // So many threads read at once: the store's own, and then those that do bulk work.
  static constexpr std::size_t kOwnReaders = 4;
  static constexpr std::size_t kReaders = kOwnReaders + service::kBulkThreads;

  struct Commit {
    std::vector<service::Write> writes;
    bool held = false;
    std::exception_ptr failure;  // A Refusal, if it could not be made though the others could.
  };

  virtual ~Backend() = default;

  // `reader` is below kReaders, and is used by one thread at a time.
  virtual void read(std::size_t reader, const std::function<void(SqlConnection&)>& work) = 0;

  // Makes the commits durable together, and sets which of them held. For one thread.
  virtual void commit(std::span<Commit* const> group) = 0;

  // As Store's. For one thread, while commits go on.
  virtual bool wipe_log() { return true; }

  // As Store's. The defaults are for a database that is this server's alone.
  virtual void on_change(const std::function<void()>&) {}
  [[nodiscard]] virtual bool is_leader() const { return true; }
  [[nodiscard]] virtual bool is_reachable() const { return true; }

  virtual std::unique_ptr<std::istream> back_up() = 0;
};

std::unique_ptr<service::Store> store_on(std::unique_ptr<Backend> backend);

}  // namespace stonecutter::store
