// Durable moves in a playlist, against those of endless play.
#include "bench/load/rig.h"
#include "bench/playlists/definitions.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::bench {
namespace {

constexpr int kMoveRounds = 11;
constexpr int kLevelsInList = 50;
constexpr int kShareOfEndless = 90;

void play_in(Rig& rig, const std::function<v1::Playlist(v1::Game)>& playlist_of) {
  Load::Callers callers = rig.callers(Protocol::kBinary, 1);
  for (const v1::Game game : Setup().games) {
    v1::CreatePlaylistRequest request;
    *request.mutable_playlist() = playlist_of(game);
    rig.run(callers[0].served(
        {"AdminService/CreatePlaylist", rig.admin_token(), request.SerializeAsString()}));
  }
  rig.for_each_player(&Player::look);
  rig.play(kHistory);
}

}  // namespace

void measure_playlist_moves() {
  Rig endless({.players = kPlayers});
  endless.play(kHistory);
  Rig window({.players = kPlayers, .mode = v1::MODE_PLAYLIST});
  play_in(window, [](v1::Game game) { return window_playlist(kPlayedPlaylist, game); });
  Rig list({.players = kPlayers, .mode = v1::MODE_PLAYLIST});
  play_in(list, [&](v1::Game game) {
    return fixed_playlist(kPlayedPlaylist, game, list.crib(), kLevelsInList);
  });

  const auto compare = [&](std::string_view name, Protocol protocol) {
    enum : std::uint8_t { kWindow, kEndless, kList, kWindowShare, kListShare };
    std::array<double, 3> rates{};
    const auto moving = [&](Rig& rig, double& rate) -> Trial {
      return [&] { return rate = rig.flat_out(rig.callers(protocol), rig.moves(), kTrial); };
    };
    // A share is taken within each round, since the machine's speed drifts between them.
    const auto share_of = [&](const double& rate) -> Trial {
      return [&] { return 100 * rate / rates[kEndless]; };
    };
    const std::vector<double> middle =
        medians(kMoveRounds,
                {moving(window, rates[kWindow]), moving(endless, rates[kEndless]),
                 moving(list, rates[kList]), share_of(rates[kWindow]), share_of(rates[kList])});
    const auto print = [&](std::string_view kind, double rate, double share) {
      print_row(fmt::format("durable moves in a {}, {}", kind, name), fmt::format("{:.0f}/s", rate),
                fmt::format("endless: {:.0f}/s", middle[kEndless]), fmt::format("{:.0f}%", share),
                fmt::format("{}%", kShareOfEndless), share >= kShareOfEndless);
    };
    print("window", middle[kWindow], middle[kWindowShare]);
    print("fixed list", middle[kList], middle[kListShare]);
  };
  compare("HTTP and JSON", Protocol::kJson);
  compare("gRPC", Protocol::kGrpc);
}

}  // namespace stonecutter::bench
