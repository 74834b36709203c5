#include "store/postgres/pg_connection.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include "store/postgres/locks.h"

namespace stonecutter::store::postgres {
namespace {

constexpr std::chrono::milliseconds kGlance{100};
constexpr int kBinaryForm = 1;
constexpr std::string_view kLockNotAvailable = "55P03";

// For every connection. A replica that is frozen or cut off must not keep its locks.
constexpr const char* kSafeguards = R"(
    SET client_min_messages = warning;
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '10s';
    SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off')";

// Every statement is a look-up by an index, in the order written. Left to itself, the planner would
// keep a plan made while a table was small.
constexpr const char* kLookUpsOnly = R"(
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
    SET enable_bitmapscan = off; SET join_collapse_limit = 1; SET jit = off)";

std::string on_one_line(const char* message) {
  std::istringstream words(message);
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

// Whether the value has swallowed a password, or a part of one, which an error would then show.
bool may_hold_password(std::string_view keyword, std::string_view value) {
  if (keyword == "port") return value.find_first_not_of("0123456789,") != std::string_view::npos;
  return !keyword.ends_with("password") && value.find("password=") != std::string_view::npos;
}

// libpq's own complaints quote the URL, and it takes the rest of a password that holds an @ or a /,
// or that no host follows, for a host or a port, which it then names.
bool is_sound_url(const std::string& url) {
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://")) return false;
  PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
  bool parsed = options != nullptr;
  for (const PQconninfoOption* option = options; parsed && option->keyword != nullptr; ++option)
    parsed = option->val == nullptr || !may_hold_password(option->keyword, option->val);
  PQconninfoFree(options);
  const std::size_t start = url.find("://") + 3;
  // Its parameters may hold an @, as a cloud's user names do.
  const std::size_t at = url.rfind('@', url.find('?', url.find('/', start)));
  return parsed && (at == std::string::npos || url.find_first_of("@/", start) == at);
}

// With no / before the parameters, libpq would take an @ among them for the end of a password.
std::string with_slash_before_parameters(const std::string& url) {
  const std::size_t at = url.find_first_of("/?", url.find("://") + 3);
  if (at == std::string::npos || url[at] == '/') return url;
  // The ? may be a password's instead.
  const std::string mended = url.substr(0, at) + "/" + url.substr(at);
  return is_sound_url(mended) ? mended : url;
}

}  // namespace

void check_url(const std::string& url) {
  if (is_sound_url(with_slash_before_parameters(url))) return;
  throw DatabaseError(
      "the database's URL must be such as postgresql://user:password@host:5432/name?a=b&c=d, with "
      "any @, / or % in the user or the password percent-encoded");
}

PgConnection::PgConnection(const std::string& url, Patience patience)
    : url_(with_slash_before_parameters(url)),
      patience_(std::move(patience)),
      connection_(nullptr, PQfinish) {}

template <typename Error>
void PgConnection::fail(const char* message) {
  const std::string line =
      on_one_line(message != nullptr ? message : PQerrorMessage(connection_.get()));
  close();
  throw Error(line);
}

// Connecting blocks, since only then does libpq give each host of a URL its own timeout.
pg_conn* PgConnection::connection() {
  if (connection_) return connection_.get();
  // The URL overrides those before it.
  constexpr std::array<const char*, 7> kKeys{"connect_timeout",
                                             "target_session_attrs",
                                             "fallback_application_name",
                                             "tcp_user_timeout",
                                             "dbname",
                                             "client_encoding",
                                             nullptr};
  const std::array<const char*, 7> values{"3",          "read-write", "stonecutter", "10000",
                                          url_.c_str(), "UTF8",       nullptr};
  connection_.reset(PQconnectdbParams(kKeys.data(), values.data(), 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK || PQsetnonblocking(connection_.get(), 1) != 0)
    fail(nullptr);
  PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
  run_script(
      fmt::format("{}; {}; SET lock_timeout = '{}'", kSafeguards, kLookUpsOnly, kUsualLockWait));
  return connection_.get();
}

void PgConnection::close() {
  connection_.reset();
  prepared_.clear();
}

void PgConnection::allow_long_statements() { run_script(std::string("RESET ALL;") + kSafeguards); }

bool PgConnection::send(const Request& request) {
  pg_conn* own = connection();
  const auto count = static_cast<int>(request.parameters.size());
  const auto [named, is_new] = prepared_.try_emplace(request.sql);
  if (is_new) {
    named->second = std::to_string(prepared_.size());
    std::string sql = request.sql;
    std::ranges::replace(sql, '?', '$');
    if (PQsendPrepare(own, named->second.c_str(), sql.c_str(), count, request.types.data()) == 0)
      fail(nullptr);
  }
  std::vector<const char*> values;
  std::vector<int> lengths;
  for (const auto& parameter : request.parameters) {
    values.push_back(parameter ? parameter->data() : nullptr);
    lengths.push_back(parameter ? static_cast<int>(parameter->size()) : 0);
  }
  const std::vector<int> forms(values.size(), kBinaryForm);
  if (PQsendQueryPrepared(own, named->second.c_str(), count, values.data(), lengths.data(),
                          forms.data(), kBinaryForm) == 0)
    fail(nullptr);
  return is_new;
}

bool PgConnection::exchange_bytes(std::chrono::milliseconds longest) {
  const int unsent = PQflush(connection_.get());
  pollfd socket{PQsocket(connection_.get()),
                static_cast<short>(POLLIN | (unsent > 0 ? POLLOUT : 0)), 0};
  if (unsent < 0) fail(nullptr);
  if (poll(&socket, 1, static_cast<int>(longest.count())) <= 0) return false;
  if (PQconsumeInput(connection_.get()) == 0) fail(nullptr);
  return true;
}

PgConnection::Result PgConnection::next_result() {
  for (std::chrono::milliseconds silence{}; PQisBusy(connection_.get()) != 0;) {
    silence = exchange_bytes(kGlance) ? std::chrono::milliseconds() : silence + kGlance;
    if (!patience_(silence)) fail("the database does not answer");
  }
  Result result(PQgetResult(connection_.get()), PQclear);
  if (result && PQresultStatus(result.get()) == PGRES_FATAL_ERROR) {
    // The rest of the message may quote a row.
    const char* message = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
    const char* state = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    if (state != nullptr && state == kLockNotAvailable) fail<LockTimeout>(message);
    fail(message);
  }
  return result;
}

std::vector<int> PgConnection::run_all(std::span<const Request* const> requests,
                                       const OnRow& on_row) try {
  if (PQenterPipelineMode(connection()) == 0) fail(nullptr);
  std::vector<bool> prepared_first;
  for (const Request* request : requests) prepared_first.push_back(send(*request));
  if (PQpipelineSync(connection_.get()) == 0) fail(nullptr);

  std::vector<int> changed;
  try {
    for (const bool skip_one : prepared_first) {
      while (skip_one && next_result()) {
      }
      while (const Result result = next_result()) {
        changed.push_back(static_cast<int>(std::strtol(PQcmdTuples(result.get()), nullptr, 10)));
        for (int index = 0; on_row && index < PQntuples(result.get()); ++index) {
          ResultRow row(result.get(), index);
          on_row(row);
        }
      }
    }
  } catch (LockTimeout& timeout) {
    timeout.request = changed.size();
    throw;
  }
  const Result end = next_result();
  if (PQresultStatus(end.get()) != PGRES_PIPELINE_SYNC ||
      PQexitPipelineMode(connection_.get()) == 0)
    fail(nullptr);
  return changed;
} catch (...) {
  close();
  throw;
}

int PgConnection::execute(std::string_view sql, Values parameters, const OnRow& on_row) {
  const Request request(sql, parameters);
  return run_all(std::array{&request}, on_row).at(0);
}

void PgConnection::execute_many(std::string_view sql, Values parameters, std::size_t width,
                                const OnRow& on_row) {
  std::vector<Request> requests;
  std::vector<const Request*> in_order;
  requests.reserve(parameters.size() / width);
  for (std::size_t at = 0; at < parameters.size(); at += width)
    in_order.push_back(&requests.emplace_back(sql, parameters.subspan(at, width)));
  if (!in_order.empty()) run_all(in_order, on_row);
}

void PgConnection::run_script(const std::string& sql) {
  if (PQsendQuery(connection(), sql.c_str()) == 0) fail(nullptr);
  while (next_result()) {
  }
}

bool PgConnection::wait_for_notification(std::chrono::milliseconds longest) {
  const auto take_all = [own = connection()] {
    bool any = false;
    for (PGnotify* notice = nullptr; (notice = PQnotifies(own)) != nullptr; any = true)
      PQfreemem(notice);
    return any;
  };
  return take_all() || (exchange_bytes(longest) && take_all());
}

}  // namespace stonecutter::store::postgres
