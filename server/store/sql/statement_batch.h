#pragma once

#include <string>

#include "service/ports/keys.h"
#include "store/sql/columns.h"
#include "store/sql/dialect.h"
#include "store/sql/value.h"

namespace stonecutter::store {

// The statements of one commit. No write sees a result, so a database at the end of a network can
// be sent them all at once. So each must also run without an error after a required one has failed.
class StatementBatch {
 public:
  enum class Role : std::uint8_t {
    kPlain,
    kRequired,  // The commit fails unless it changes a row.
    kNote,      // It adds to the feed, if the statement before it changed a row.
  };

  // What no player or race owns: keys, levels and counts.
  static constexpr service::Id kUnowned = 0;

  virtual ~StatementBatch() = default;

  [[nodiscard]] virtual const Dialect& dialect() const = 0;
  // Names a player, a race or kUnowned whose rows are changed. Commits that share one take turns.
  virtual void touch(service::Id owner) = 0;
  // Asked once for each move. Nothing, if the number that the database would choose is new.
  virtual std::optional<std::int64_t> number_for_move() { return std::nullopt; }

  void run(std::string_view sql, const auto&... parameters) {
    add(Role::kPlain, sql, to_values(parameters...));
  }
  void require(std::string_view sql, const auto&... parameters) {
    add(Role::kRequired, sql, to_values(parameters...));
  }
  // Runs `upsert`. A database that sees results first tries `update`, which does the same to a row
  // that exists, at half the cost.
  void upsert(Role role, std::string_view update, std::string_view upsert,
              const auto&... parameters) {
    const auto values = to_values(parameters...);
    if (!try_now(update, values)) add(role, upsert, values);
  }
  void note(Changed kind, std::int64_t subject) { note_found(kind, "?2", subject); }
  // `subjects` is what follows SELECT, and its parameters begin at ?2.
  void note_found(Changed kind, std::string_view subjects, const auto&... parameters) {
    note_by(std::string("INSERT INTO changes (kind, subject) SELECT ?1, ").append(subjects), kind,
            parameters...);
  }
  // The same, with a whole statement.
  void note_by(std::string_view sql, const auto&... parameters) {
    add(Role::kNote, sql, to_values(parameters...));
  }

 protected:
  virtual void add(Role role, std::string_view sql, Values parameters) = 0;
  // Whether it was run, and changed a row.
  virtual bool try_now(std::string_view /*sql*/, Values /*parameters*/) { return false; }
};

}  // namespace stonecutter::store
