#include <list>

#include <gmock/gmock.h>
#include <sys/socket.h>

#include "service/limits.h"
#include "support/contest.h"
#include "support/database.h"
#include "support/metric.h"
#include "support/raw_http.h"
#include "support/waiting.h"

namespace stonecutter::test {

namespace {

using testing::HasSubstr;

class Exports : public Contest {
 protected:
  // The export is then far more than the sockets hold.
  Exports() {
    win("amy");
    write_database(server).run_script(R"(
        WITH RECURSIVE ids (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM ids WHERE n < 100000)
        INSERT INTO deleted_runs SELECT (SELECT min(board) FROM scores), n FROM ids)");
  }

  // It reads nothing.
  void begin_export(std::list<RawHttp>& connections) const {
    const std::string json = R"({"board": "birds.all-time"})";
    const std::string body = std::string(4, '\0') + static_cast<char>(json.size()) + json;
    connections.emplace_back(server.url(Protocol::kHttp), "127.0.0.2")
        .send(
            "POST /stonecutter.v1.LeaderboardService/ExportBoard HTTP/1.1\r\nConnection: close\r\n"
            "Content-Type: application/connect+json\r\nContent-Length: " +
            std::to_string(body.size()) + "\r\n\r\n" + body);
  }

  static void wait_for_streams(int count) {
    wait_until([&] { return metric("stonecutter_streams_in_flight") == count; });
  }
};

RUN_OVER_BOTH_PROTOCOLS(Exports);

TEST_P(Exports, AnAddressThatHoldsEverySlotGivesOneUpAndTheRestEndWithTheirClients) {
  std::list<RawHttp> slow;
  while (std::ssize(slow) < service::kMostExportsAtOnce) {
    begin_export(slow);
    // The head of the reply comes before the export has its slot.
    std::string start(1'000, 0);
    ASSERT_EQ(recv(slow.back().descriptor(), start.data(), start.size(), MSG_PEEK | MSG_WAITALL),
              std::ssize(start));
  }
  std::list<RawHttp> one_more;
  begin_export(one_more);
  EXPECT_THAT(one_more.back().rest(), HasSubstr("OVERLOADED"));

  EXPECT_EQ(verified(ok(exported("birds.weekly"))).entries, 1);
  EXPECT_THAT(slow.back().rest(), HasSubstr("OVERLOADED"));
  wait_for_streams(service::kMostExportsAtOnce - 1);
  slow.clear();
  wait_for_streams(0);
}

}  // namespace

}  // namespace stonecutter::test
