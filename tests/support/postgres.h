#pragma once

#include <memory>
#include <optional>

#include "support/process.h"

namespace stonecutter::test {

// A real PostgreSQL on a free loopback port. Its programs are found in $STONECUTTER_POSTGRES_BIN,
// or else where Debian 12 has them.
class Postgres {
 public:
  static constexpr const char* kPassword = "not-to-be-shown";

  Postgres();
  // A synchronous standby of the primary, caught up.
  static std::unique_ptr<Postgres> standby_of(Postgres& primary);
  ~Postgres();

  void start();
  // As in a crash: no checkpoint, and no goodbye.
  void kill();
  void promote() const;

  [[nodiscard]] std::string address() const { return "127.0.0.1:" + port_; }
  // `hosts` replaces this server's own address.
  [[nodiscard]] std::string url(const std::string& hosts = {}) const;
  // The first value that it gives, as text.
  std::string query(const std::string& sql) const;  // NOLINT(modernize-use-nodiscard)
  // One of PostgreSQL's programs, as the user that owns the data.
  [[nodiscard]] static Words command(const std::string& program, const Words& arguments);
  [[nodiscard]] pid_t process_id() const { return process_->id(); }

 private:
  explicit Postgres(const Postgres* primary);

  TempFolder folder_;
  std::string port_;
  std::optional<Process> process_;
};

}  // namespace stonecutter::test
