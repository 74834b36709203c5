#include <fstream>

#include <nlohmann/json.hpp>

#include "evidence/level_id.h"
#include "support/built_in_codecs.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

// The files promise to be what CheckMove takes and gives.
TEST(Vectors, TheServerAnswersEveryCaseAsRecorded) {
  const TestServer server;
  Client client = server.player(Protocol::kHttp);
  int judged = 0;
  for (const std::string name : {"birds", "shapes", "refused"}) {
    std::ifstream file("tests/vectors/" + name + ".jsonl");
    for (std::string line; std::getline(file, line);) {
      const auto given = nlohmann::json::parse(line);
      SCOPED_TRACE(given.at("name").dump());
      const auto level = parse<v1::Level>(given.at("level").dump());
      const auto outcome =
          client.check_move(level, parse<v1::Move>(given.at("move").dump()), given.at("assist"));
      if (name == "refused") {
        ASSERT_EQ(refusal(outcome), invalid(given.at("refused")));
        continue;
      }
      EXPECT_SAME(ok(outcome), parse<v1::Outcome>(given.at("outcome").dump()));
      ASSERT_EQ(evidence::level_id(puzzle_from(level).value()), level.id());
      ++judged;
    }
  }
  EXPECT_GE(judged, 2'000);
}

}  // namespace
}  // namespace stonecutter::test
