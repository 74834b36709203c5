// Three replicas, and players who change replica on every call.
#include <csignal>
#include <iostream>

#include "proof/crowd.h"
#include "proof/scale.h"
#include "support/postgres.h"
#include "support/programs.h"
#include "support/proxy.h"
#include "support/raw_http.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

class ThreeReplicas : public testing::Test {
 protected:
  void launch(const std::string& database_url) {
    url_ = database_url;
    for (std::size_t i = 0; i < replicas.size(); ++i) start(i);
    crowd.emplace(urls(), lines_of(contents_of(folder_ / "0/admin.token")).at(0),
                  Crowd::Size{8, 4, 4}, 7);
    play_on();
  }

  void start(std::size_t i) {
    Words flags = program_flags_;
    flags.insert(flags.end(), {"--generator", "off", "--rate-limit", "off", "--database", url_});
    replicas[i].emplace(folder_ / std::to_string(i), flags, Words{path_variable()});
    if (crowd) crowd->point_at(urls());
  }

  void play_on() { crowd->wait_for_more(20 + static_cast<int>(random.below(300))); }

  // The short forms too go on until races have been played through their faults.
  [[nodiscard]] static bool has_raced(const Postgres& server) {
    return server.query("SELECT count(*) > 0 FROM ratings") == "true";
  }

  void expect_turned_away() {
    for (const auto& replica : replicas) {
      wait_until([&] { return !is_ready(replica->http); });
      Client client = ok(Client::connect(replica->grpc, {.max_attempts = 1}));
      EXPECT_EQ(refusal(client.sign_in("a secret of a latecomer")),
                "CODE_UNAVAILABLE STORE_UNAVAILABLE");
    }
  }

  void expect_nothing_lost(const std::string& faults) {
    play_on();
    crowd->stop();
    // Each may be up to a second behind.
    for (const auto& replica : replicas) wait_until([&] { return is_ready(replica->http); });
    Words ranks;
    for (const auto& replica : replicas) {
      Words problems;
      wait_until([&] {
        problems = crowd->audit(replica->http);
        return problems.empty() || !std::ranges::all_of(problems, [](const std::string& own) {
                 return own.find(" lists other ") != std::string::npos;
               });
      });
      EXPECT_THAT(problems, testing::IsEmpty());
      ranks.push_back(crowd->ranks());
    }
    EXPECT_THAT(ranks, testing::Each(testing::AllOf(ranks[0], testing::Not(""))));
    std::cout << faults << ": " << crowd->summary() << '\n';
  }

  Postgres database;
  std::unique_ptr<Postgres> standby;
  std::optional<Proxy> proxy;
  std::array<std::optional<Serving>, 3> replicas;
  std::optional<Crowd> crowd;
  levels::Random random{7};

 private:
  [[nodiscard]] Words urls() const {
    return {replicas[0]->http, replicas[1]->grpc, replicas[2]->http,
            replicas[0]->grpc, replicas[1]->http, replicas[2]->grpc};
  }

  TempFolder folder_;
  Words program_flags_ = Crowd::program_flags(folder_);
  std::string url_;
};

TEST_F(ThreeReplicas, KilledAtRandomAndRestartedInTurn) {
  launch(database.url());
  int kills = 0;
  for (; kills < scaled(3, 100) || !has_raced(database); ++kills, play_on()) {
    const std::size_t victim = random.below(replicas.size());
    replicas[victim]->process.signal(SIGKILL);
    play_on();
    start(victim);
  }
  const int restarts = scaled(3, 30);
  for (int i = 0; i < restarts; ++i, play_on()) {
    const std::size_t next = static_cast<std::size_t>(i) % replicas.size();
    replicas[next]->process.signal(SIGTERM);
    EXPECT_EQ(replicas[next]->process.wait().status, 0);
    start(next);
  }
  expect_nothing_lost(std::to_string(kills) + " kills and " + std::to_string(restarts) +
                      " restarts");
}

TEST_F(ThreeReplicas, CutOffDuringCommit) {
  proxy.emplace(database.address());
  launch(database.url(proxy->url()) + "?sslmode=disable");
  int cuts = 0;
  for (; cuts < scaled(10, 200) || !has_raced(database); ++cuts, play_on()) {
    // That reply leaves with COMMIT's: the database has committed, and the replica never hears of
    // it.
    const int before = proxy->reads_lost();
    proxy->cut_at_reply("NOTIFY");
    wait_until([&] { return proxy->reads_lost() > before; });
  }
  expect_nothing_lost(std::to_string(cuts) + " commits cut off");
  EXPECT_THAT(crowd->summary(), testing::Not(testing::HasSubstr(" 0 of them replayed")));
}

TEST_F(ThreeReplicas, ThroughCrashesOfPostgres) {
  launch(database.url());
  int crashes = 0;
  for (; crashes < scaled(2, 20) || !has_raced(database); ++crashes, play_on()) {
    database.kill();
    expect_turned_away();
    database.start();
  }
  expect_nothing_lost(std::to_string(crashes) + " crashes of PostgreSQL");
}

TEST_F(ThreeReplicas, ThroughThePromotionOfASynchronousStandby) {
  standby = Postgres::standby_of(database);
  launch(database.url(standby->address() + "," + database.address()));
  wait_until(
      [&] { return database.query("SELECT count(*) > 0 FROM moves WHERE mode = 3") == "true"; });
  database.kill();
  expect_turned_away();
  standby->promote();
  expect_nothing_lost("a promotion");
}

}  // namespace
}  // namespace stonecutter::test
