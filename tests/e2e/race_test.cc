#include <csignal>

#include <google/protobuf/util/json_util.h>

#include "stonecutter/v1/race_service.pb.h"
#include "support/messages.h"
#include "support/process.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

TEST(RaceProcess, OutlastsAKillAndIsRatedOnce) {
  const TempFolder folder;
  const Words flags{"--generator", "off", "--rate-limit", "off"};
  std::optional<Serving> server(std::in_place, folder / "data", flags);
  const auto signed_in = [&](const std::string& name) {
    Client client = ok(Client::connect(server->grpc));
    ok(client.sign_in("a device secret of " + name, name));
    return client;
  };
  std::string level;
  ASSERT_TRUE(
      google::protobuf::util::MessageToJsonString(easy_level(v1::GAME_BIRDS, 0), &level).ok());
  const auto win = parse<v1::Move>(stonecutter({"level", "solve", "-"}, level).out);
  ASSERT_EQ(stonecutter({"catalogue", "import", "-", "--server", server->http, "--admin-token-file",
                         folder / "data/admin.token"},
                        level)
                .status,
            0);
  const auto search = parse<v1::FindRaceRequest>(R"({"game": "GAME_BIRDS"})");
  ok(signed_in("amy").find_race(search));
  v1::GetRaceRequest request;
  request.set_race_id(ok(signed_in("zed").find_race(search)).race().id());
  wait_until([client = std::make_shared<Client>(signed_in("amy")), &request] {
    return ok(client->get_race(request)).race().state() == v1::RACE_STATE_RUNNING;
  });

  for (int turn = 1; turn <= 5; ++turn) {
    for (const char* name : {"amy", "zed"})
      ok(signed_in(name).submit_move(v1::GAME_BIRDS, turn, win, v1::MODE_RACE));
    server->process.signal(SIGKILL);
    server.emplace(folder / "data", flags);
    EXPECT_TRUE(
        ok(signed_in("zed").submit_move(v1::GAME_BIRDS, turn, win, v1::MODE_RACE)).replayed());
  }
  const v1::GetRaceResponse seen = ok(signed_in("amy").get_race(request));
  EXPECT_EQ(seen.race().state(), v1::RACE_STATE_FINISHED);
  EXPECT_EQ(seen.events_size(), 14);
  EXPECT_EQ(ok(signed_in("amy").find_race(search)).rating().races(), 1);
}

}  // namespace
}  // namespace stonecutter::test
