#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "store/postgres/request.h"
#include "store/sql/sql_connection.h"

struct pg_conn;

namespace stonecutter::store::postgres {

// Throws one line, which never quotes the URL, if it is not one.
void check_url(const std::string& url);

// A statement gave up waiting for a lock.
struct LockTimeout : DatabaseError {
  using DatabaseError::DatabaseError;

  std::size_t request = 0;  // Which of those given to run_all.
};

// A SqlConnection on PostgreSQL. It connects when it is first used. Any failure closes it, which
// undoes its transaction, and the next use connects again.
class PgConnection final : public SqlConnection {
 public:
  // Told how long the database has been silent, a few times a second. False gives up.
  using Patience = std::function<bool(std::chrono::milliseconds)>;

  PgConnection(const std::string& url, Patience patience);

  // Sends them all before it reads a reply, so they cost one round trip. Returns how many rows each
  // changed.
  std::vector<int> run_all(std::span<const Request* const> requests, const OnRow& on_row = nullptr);

  // True if a notification came, now or during an earlier statement.
  bool wait_for_notification(std::chrono::milliseconds longest);

  // Until it closes, statements may read whole tables and wait for locks as long as it takes. Its
  // own locks still lapse if this process stops.
  void allow_long_statements();

  void close();
  [[nodiscard]] bool is_open() const { return connection_ != nullptr; }

  [[nodiscard]] const Dialect& dialect() const override;
  int execute(std::string_view sql, Values parameters, const OnRow& on_row) override;
  void execute_many(std::string_view sql, Values parameters, std::size_t width,
                    const OnRow& on_row) override;
  void run_script(const std::string& sql) override;

 private:
  using Result = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  void roll_back() override { close(); }
  pg_conn* connection();
  // Returns whether a statement had to be prepared first.
  bool send(const Request& request);
  // Null at the end of a statement's results.
  Result next_result();
  // False if the socket was not ready within `longest`.
  bool exchange_bytes(std::chrono::milliseconds longest);
  template <typename Error = DatabaseError>
  [[noreturn]] void fail(const char* message);

  std::string url_;
  Patience patience_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::map<std::string, std::string, std::less<>> prepared_;  // Their names, by their text.
};

}  // namespace stonecutter::store::postgres
