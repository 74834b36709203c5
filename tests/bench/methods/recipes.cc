#include "bench/methods/recipes.h"

#include "bench/methods/playlist_calls.h"
#include "bench/methods/recipe_parts.h"
#include "bench/seed/seeder.h"
#include "stonecutter/v1/level_service.pb.h"
#include "stonecutter/v1/race_service.pb.h"
#include "support/issuer.h"
#include "support/messages.h"
#include "wire/codec/json.h"

namespace stonecutter::bench {
namespace {

constexpr int kFewRounds = 7;
constexpr int kLongRounds = 3;
constexpr int kDeletions = (World::kVeterans - 1) / 2;

std::string of_all_time() { return field("board", "birds.all-time"); }

// An operator's call, with the opposite one before or after it.
Call before(std::string_view opposite, const Fields& fields) {
  return [=](World& world) {
    const std::string json = braced(fields(world));
    const Cost cost = world.time(world.admin, json);
    world.tell(opposite, world.admin, json);
    return cost;
  };
}

Call after(std::string_view opposite, const Fields& fields) {
  return [=](World& world) {
    const std::string json = braced(fields(world));
    world.tell(opposite, world.admin, json);
    return world.time(world.admin, json);
  };
}

// Players and play

std::string the_player(World& world) { return field("playerId", world.player.id()); }

std::string new_name(World& world) {
  return field("displayName", fmt::format("Simulated {}", world.count()));
}

std::string renaming(World& world) { return the_player(world) + "," + new_name(world); }

Cost sign_out(World& world) {
  const Cost cost = world.time(world.player.token());
  world.sign_in(world.player);
  return cost;
}

std::string next_win(World& world) {
  const v1::Progress progress =
      world
          .ask<v1::GetCurrentLevelResponse>("PlayService/GetCurrentLevel", world.player.token(),
                                            braced(of_birds()))
          .progress();
  return fmt::format(R"({}, "turn": {}, "move": {})", of_birds(), progress.turn(),
                     world.crib().answers_to(progress.level().id())->win.json);
}

Call deleting(bool by_operator) {
  return [=](World& world) {
    const Player doomed = world.next_to_delete();
    const Cost cost = by_operator ? world.time(world.admin, braced(field("playerId", doomed.id())))
                                  : world.time(doomed.token());
    world.wait_for_rest();
    return cost;
  };
}

// Accounts and support

// Returns the id of the identity's device.
std::string link_the_player(World& world, bool timed, Cost& cost) {
  const std::string json = braced(field("identityToken", test::identity_token("simulated")));
  if (timed) {
    cost = world.time(world.player.token(), json);
  } else {
    world.tell("PlayerService/LinkIdentity", world.player.token(), json);
  }
  const auto devices =
      world
          .ask<v1::GetPlayerSummaryResponse>("AdminService/GetPlayerSummary", world.admin,
                                             braced(the_player(world)))
          .devices();
  return std::ranges::find(devices, v1::DEVICE_KIND_IDENTITY, &v1::Device::kind)->id();
}

Call linking_and_unlinking(bool times_the_link) {
  return [=](World& world) {
    Cost cost;
    const std::string json = braced(
        the_player(world) + "," + field("deviceId", link_the_player(world, times_the_link, cost)));
    if (times_the_link) {
      world.tell("AdminService/UnlinkDevice", world.admin, json);
    } else {
      cost = world.time(world.admin, json);
    }
    world.sign_in(world.player);
    return cost;
  };
}

std::string a_new_token(World& world) {
  return field("name", fmt::format("desk-{}", world.count())) + R"(, "role": "ADMIN_ROLE_SUPPORT")";
}

std::string a_token_to_revoke(World& world) {
  return field("name",
               world
                   .ask<v1::CreateAdminTokenResponse>("AdminService/CreateAdminToken", world.admin,
                                                      braced(a_new_token(world)))
                   .admin_token()
                   .name());
}

std::string after_first_page_of_moves(World& world) {
  return field(
      "after",
      world.ask<v1::ExportMovesResponse>("AdminService/ExportMoves", world.admin).cursor());
}

// Boards

std::string around_player(World& world) {
  return of_all_time() + "," + field("aroundPlayerId", world.player.id());
}

bool is_flagged_last(World& world) {
  const auto page = world.ask<v1::ListFlaggedRunsResponse>("AdminService/ListFlaggedRuns",
                                                           world.admin, R"({"pageSize": 1})");
  return page.runs().at(0).player_id() == world.player.id();
}

// A win may leave its cost to the next reader. Wins as quick as these are soon flagged.
std::string around_flagged_winner(World& world) {
  for (int wins = 0; wins < rules::kEndlessFormat.levels; ++wins) {
    const bool flagged = is_flagged_last(world);
    world.tell("PlayService/SubmitMove", world.player.token(), braced(next_win(world)));
    if (flagged) return around_player(world);
  }
  throw std::runtime_error("a run of nothing but instant wins was not flagged");
}

std::string next_past_board(World& world) {
  return field("board", past_board(v1::GAME_BIRDS, 1 + (world.count() % World::kCrowdedWeeks))) +
         R"(, "pageSize": 10)";
}

// The player's best of last week.
std::string past_run(World& world) {
  const auto page = world.ask<v1::ListEntriesResponse>(
      "LeaderboardService/ListEntries", "",
      braced(field("board", past_board(v1::GAME_BIRDS, 1)) + "," +
             field("aroundPlayerId", world.player.id()) + R"(, "pageSize": 1)"));
  return field("runId", page.entries().at(0).run_id());
}

// The player's best, which another of theirs must replace.
std::string best_run(World& world) {
  const auto page = world.ask<v1::ListEntriesResponse>(
      "LeaderboardService/ListEntries", "", braced(around_player(world) + R"(, "pageSize": 1)"));
  return field("runId", page.entries().at(0).run_id());
}

std::string moves_of_past_run(World& world) { return of_birds() + "," + past_run(world); }

Cost verify(World& world) {
  const Cost cost = world.time(world.admin, braced(of_all_time()));
  const auto reply = world.timed_reply<v1::VerifyBoardResponse>();
  // A seeded chain is wrong, but is checked last. Any other failure would have saved work.
  for (const v1::FailedRun& failure : reply.failures()) {
    if (failure.problem().find("chain") == std::string::npos)
      throw std::runtime_error("a seeded run is unsound: " + failure.problem());
  }
  return {cost.seconds, static_cast<double>(reply.entry_count())};
}

// Levels

std::string a_level_id(World& world) {
  return world.ask<v1::FindLevelsResponse>("LevelService/FindLevels", "", braced(of_birds()))
      .levels()
      .at(0)
      .id();
}

std::string a_level(World& world) { return field("id", a_level_id(world)); }

std::string a_win(World& world) {
  const std::string id = a_level_id(world);
  return fmt::format(R"("level": {}, "move": {})", braced(field("id", id)),
                     world.crib().answers_to(id)->win.json);
}

std::string a_new_level(World& world) {
  return fmt::format(R"("levels": [{}])",
                     wire::to_json(test::easy_level(v1::GAME_BIRDS, world.count())));
}

Cost retire(World& world) {
  const std::string ids = fmt::format(R"("ids": ["{}"])", a_level_id(world));
  const Cost cost = world.time(world.admin, braced(ids));
  world.tell("AdminService/RetireLevels", world.admin, braced(ids + R"(, "undo": true)"));
  return cost;
}

// Races

// Returns the field of its code.
std::string host_race(World& world, const Player& host) {
  return field(
      "code",
      world.ask<v1::CreateRaceResponse>("RaceService/CreateRace", host.token(), braced(of_birds()))
          .race()
          .code());
}

std::string rivals_race(World& world) { return host_race(world, world.rival); }

std::string once_hosting(World& world) {
  host_race(world, world.player);
  return {};
}

std::string once_joined(World& world) {
  world.tell("RaceService/JoinRace", world.rival.token(), braced(host_race(world, world.player)));
  return {};
}

std::string once_rival_searches(World& world) {
  world.tell("RaceService/FindRace", world.rival.token(), braced(of_birds()));
  return of_birds();
}

// The player's call, after which both leave whatever they are in.
Call in_lobby(const Fields& fields) {
  return [=](World& world) {
    const Cost cost = by_player(fields)(world);
    for (const Player* racer : {&world.player, &world.rival})
      world.tell("RaceService/LeaveRace", racer->token());
    return cost;
  };
}

Cost find_match(World& world) {
  const Cost cost = in_lobby(once_rival_searches)(world);
  if (!world.timed_reply<v1::FindRaceResponse>().has_race())
    throw std::runtime_error("two searchers were not matched");
  return cost;
}

std::string latest_race(World& world) {
  const auto page = world.ask<v1::ListRunsResponse>(
      "PlayService/ListRuns", world.player.token(),
      braced(of_birds() + R"(, "mode": "MODE_RACE", "pageSize": 1)"));
  return field("raceId", page.runs().at(0).race_id());
}

}  // namespace

std::vector<Recipe> recipes() {
  return {
      {"PlayerService/SignIn", "", by_anyone(fixed(field("deviceSecret", secret_of(0))))},
      {"PlayerService/LinkIdentity", "", linking_and_unlinking(true)},
      {"PlayerService/GetPlayer", "", by_player()},
      {"PlayerService/UpdatePlayer", "", by_player(new_name)},
      {"PlayerService/CreateLinkCode", "", by_player()},
      {"PlayerService/SignOutEverywhere", "", sign_out},
      {"PlayerService/ExportPlayer", "first page", by_player()},

      {"PlayService/GetCurrentLevel", "", by_player(fixed(of_birds()))},
      {"PlayService/ListRuns", "", by_player(fixed(of_birds()))},
      {"PlayService/ListMoves", "latest", by_player(fixed(of_birds()))},
      {"PlayService/ListMoves", "of a past run", by_player(moves_of_past_run)},

      {"LevelService/ListGames", "", by_anyone()},
      {"LevelService/GetLevel", "", by_anyone(a_level)},
      {"LevelService/FindLevels", "", by_anyone(fixed(of_birds() + R"(, "minDifficulty": 700)"))},
      {"LevelService/CheckMove", "", by_anyone(a_win)},
      {"LevelService/DrawLevel", "", by_anyone(a_level)},
      {"LevelService/ListPlaylists", "of every game", by_anyone()},
      {"LevelService/ListPlaylists", "of a game with none",
       by_anyone(fixed(field("gameName", "shapes")))},

      {"LeaderboardService/ListBoards", "of every game", by_anyone()},
      {"LeaderboardService/ListBoards", "of a game with no past ones",
       by_anyone(fixed(field("gameName", "shapes")))},
      {"LeaderboardService/ListEntries", "around the player", by_anyone(around_player)},
      {"LeaderboardService/ListEntries", "of 12 past boards in turn", by_anyone(next_past_board)},
      {"LeaderboardService/GetReplay", "", by_anyone(past_run)},
      {"LeaderboardService/ExportBoard", "", by_anyone(fixed(of_all_time())), kLongRounds},
      // After the export, whose usual size a long new run would swell.
      {"PlayService/SubmitMove", "a win", by_player(next_win)},
      {"LeaderboardService/ListEntries", "after a win in a flagged run",
       by_anyone(around_flagged_winner)},

      {"RaceService/GetRace", "", by_player(latest_race)},
      {"RaceService/WatchRace", "of a finished race", by_player(latest_race)},
      {"RaceService/CreateRace", "", in_lobby(fixed(of_birds()))},
      {"RaceService/JoinRace", "", in_lobby(rivals_race)},
      {"RaceService/LeaveRace", "", in_lobby(once_hosting)},
      // These two draw on the reserve.
      {"RaceService/StartRace", "", in_lobby(once_joined), kFewRounds},
      {"RaceService/FindRace", "making a match", find_match, kFewRounds},

      {"AdminService/GetCatalogueStats", "", by_admin()},
      {"AdminService/ListLevelStats", "", by_admin(fixed(of_birds()))},
      {"AdminService/ListLevelStats", "the newest of the reserve",
       by_admin(
           fixed(R"("use": "LEVEL_USE_RESERVED", "order": "LEVEL_ORDER_NEWEST", "pageSize": 24)"))},
      {"AdminService/ListLevelStats", "the hardest",
       by_admin(fixed(of_birds() + R"(, "order": "LEVEL_ORDER_HARDEST")"))},
      {"AdminService/GetLevel", "", by_admin(a_level)},
      {"AdminService/DrawLevel", "", by_admin(a_level)},
      {"AdminService/ListGamePrograms", "", by_admin()},
      {"AdminService/RateLevels", "a new level", by_admin(a_new_level), kFewRounds},
      {"AdminService/ImportLevels", "a new level", by_admin(a_new_level), kFewRounds},
      {"AdminService/ExportLevels", "", by_admin(fixed(of_birds()))},
      {"AdminService/RetireLevels", "", retire},
      {"AdminService/ListFlaggedRuns", "", by_admin()},
      {"AdminService/GetReplay", "", by_admin(past_run)},
      {"AdminService/VoidRun", "", before("AdminService/RestoreRun", best_run)},
      {"AdminService/RestoreRun", "", after("AdminService/VoidRun", best_run)},
      {"AdminService/BanPlayer", "", before("AdminService/UnbanPlayer", the_player)},
      {"AdminService/UnbanPlayer", "", after("AdminService/BanPlayer", the_player)},
      {"AdminService/ExportPlayer", "first page", by_admin(the_player)},
      {"AdminService/RenamePlayer", "", by_admin(renaming)},
      {"AdminService/VerifyBoard", "", verify, kLongRounds, "entries"},
      // Finding primes takes long, and varies widely.
      {"AdminService/RotateKeys", "", by_admin(), 21},
      {"AdminService/ListAuditEvents", "", by_admin()},
      {"AdminService/FindPlayers", "by a name that all begin with",
       by_admin(fixed(field("text", "simulated")))},
      {"AdminService/GetPlayerSummary", "", by_admin(the_player)},
      {"AdminService/CreateLinkCode", "", by_admin(the_player)},
      {"AdminService/UnlinkDevice", "an identity", linking_and_unlinking(false)},
      {"AdminService/ListBoardResults", "", by_admin(fixed(of_all_time()))},
      {"AdminService/ExportMoves", "second page", by_admin(after_first_page_of_moves)},
      {"AdminService/GetAdminToken", "", by_admin()},
      {"AdminService/CreateAdminToken", "", by_admin(a_new_token)},
      {"AdminService/ListAdminTokens", "", by_admin()},
      {"AdminService/RevokeAdminToken", "", by_admin(a_token_to_revoke)},
      {"AdminService/CreatePlaylist", "a fixed list", create_fixed_playlist},
      {"AdminService/CreatePlaylist", "a fresh list", create_fresh_playlist},
      {"AdminService/UpdatePlaylist", "a new title", by_admin(retitled_playlist)},
      {"AdminService/GetPlaylist", "", by_admin(upcoming_playlist)},
      {"AdminService/ClosePlaylist", "", by_admin(a_playlist_to_close)},
      {"AdminService/PreviewPlaylist", "", by_admin(upcoming_playlist)},
      {"AdminService/ReplacePlaylistLevel", "in a fixed list", replace_playlist_level},
      {"AdminService/GetPlaylistDropOut", "", by_admin(played_playlist)},
      {"AdminService/Backup", "", by_admin(), kLongRounds},

      {"PlayerService/DeletePlayer", "", deleting(false), kDeletions},
      {"AdminService/DeletePlayer", "", deleting(true), kDeletions},
  };
}

}  // namespace stonecutter::bench
