#include "support/postgres.h"

#include <csignal>

#include <netinet/in.h>
#include <pwd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "store/postgres/pg_connection.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

// Below the range from which the system gives out ports, so that nothing else takes it while its
// server is down.
std::string free_port() {
  static int asked = 0;
  while (true) {
    const auto port = static_cast<std::uint16_t>(10'000 + (((getpid() * 8) + asked++) % 20'000));
    sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const bool bound = bind(probe, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    close(probe);
    if (bound) return std::to_string(port);
  }
}

void must_run(const Words& command) {
  const Exit exit = Process(command).wait();
  if (exit.status != 0) throw std::runtime_error(command.back() + ": " + exit.err);
}

}  // namespace

Words Postgres::command(const std::string& program, const Words& arguments) {
  const char* chosen = std::getenv("STONECUTTER_POSTGRES_BIN");  // NOLINT(concurrency-mt-unsafe)
  // It refuses to run as root. If a test is killed, its server goes too.
  Words words{"setpriv", "--pdeathsig", "QUIT"};
  if (geteuid() == 0)
    words.insert(words.end(), {"--reuid", "postgres", "--regid", "postgres", "--clear-groups"});
  words.push_back(std::string(chosen != nullptr ? chosen : "/usr/lib/postgresql/15/bin") + "/" +
                  program);
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

Postgres::Postgres() : Postgres(nullptr) {}

Postgres::Postgres(const Postgres* primary) : port_(free_port()) {
  const std::string password = folder_.write("password", kPassword);
  if (geteuid() == 0) must_run({"chown", "-R", "postgres:", folder_ / ""});
  must_run(primary != nullptr ? command("pg_basebackup",
                                        {"--write-recovery-conf", "--checkpoint=fast", "--no-sync",
                                         "--dbname", primary->url(), "-D", folder_ / "data"})
                              : command("initdb", {"--no-sync", "--encoding=UTF8", "--locale=C",
                                                   "--username=stonecutter", "--auth=md5",
                                                   "--pwfile", password, "-D", folder_ / "data"}));
  start();
}

std::unique_ptr<Postgres> Postgres::standby_of(Postgres& primary) {
  std::unique_ptr<Postgres> standby(new Postgres(&primary));
  primary.query("ALTER SYSTEM SET synchronous_standby_names = '*'");
  primary.query("SELECT pg_reload_conf()");
  wait_until([&] { return primary.query("SELECT sync_state FROM pg_stat_replication") == "sync"; });
  return standby;
}

Postgres::~Postgres() { kill(); }

void Postgres::start() {
  process_.emplace(command("postgres", {"-D", folder_ / "data", "-h", "127.0.0.1", "-p", port_,
                                        "-k", "", "-c", "recovery_init_sync_method=syncfs"}));
  wait_until([&] {
    try {
      return query("SELECT 'up'") == "up";
    } catch (const store::DatabaseError&) {
      return false;
    }
  });
}

void Postgres::kill() {
  if (!process_) return;
  process_->signal(SIGQUIT);
  process_->wait();
  process_.reset();
}

void Postgres::promote() const { query("SELECT pg_promote()"); }

std::string Postgres::url(const std::string& hosts) const {
  return std::string("postgresql://stonecutter:") + kPassword + "@" +
         (hosts.empty() ? address() : hosts) + "/postgres";
}

std::string Postgres::query(const std::string& sql) const {
  store::postgres::PgConnection link(url() + "?target_session_attrs=any",
                                     [](auto) { return true; });
  if (!sql.starts_with("SELECT")) {
    link.run_script(sql);
    return {};
  }
  const auto rows =
      link.values<std::string>("SELECT value::text FROM (" + sql + ") AS result (value)");
  return rows.empty() ? "" : rows[0];
}

}  // namespace stonecutter::test
