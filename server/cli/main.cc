#include <array>
#include <iostream>

#include <google/protobuf/message_lite.h>

#include "cli/options/parser.h"

namespace {

namespace cli = stonecutter::cli;

constexpr auto kMenu = std::to_array<cli::MenuEntry>({
    {"", "serve", "Run the server", cli::serve},
    {"", "health", "Exit with 0 if a server is ready, or else with 1", cli::health},
    {"", "bot", "Have simulated players play on a server, and print their runs", cli::bot},
    {"", "game", "Work on a game of your own"},
    {"game", "check", "Test a game's program, and exit with 0 if it is fit to serve",
     cli::game_check},
    {"", "level", "Make and examine level files, with no server"},
    {"level", "generate", "Print new levels with their solutions, as JSON Lines",
     cli::level_generate},
    {"level", "solve", "Print a winning move for each level of a file", cli::level_solve},
    {"level", "rate", "Print each level of a file with its solution and rating", cli::level_rate},
    {"level", "draw", "Print an SVG of a level and its solution, or a contact sheet of many",
     cli::level_draw},
    {"", "catalogue", "Look after a running server's levels"},
    {"catalogue", "stats", "Print the stock in each band of difficulty", cli::catalogue_stats},
    {"catalogue", "levels", "Print each level's learned difficulty and plays, as JSON Lines",
     cli::catalogue_levels},
    {"catalogue", "import", "Add the levels of some files, or none if one is refused",
     cli::catalogue_import},
    {"catalogue", "export", "Print the levels being dealt, as JSON Lines", cli::catalogue_export},
    {"catalogue", "retire", "Stop dealing some levels", cli::catalogue_retire},
    {"", "playlist", "Define a running server's tutorials, campaigns and tournaments"},
    {"playlist", "create", "Add the playlists of some files, unless they are there already",
     cli::playlist_create},
    {"playlist", "update", "Change playlists to what some files say", cli::playlist_update},
    {"playlist", "list", "Print every playlist, as players see it", cli::playlist_list},
    {"playlist", "show", "Print one playlist, with the ids of its levels", cli::playlist_show},
    {"playlist", "preview", "Print the levels of one period, with their solutions",
     cli::playlist_preview},
    {"playlist", "replace", "Replace a level of a period that has not opened",
     cli::playlist_replace},
    {"playlist", "drop-out", "Print how far the players of one period got", cli::playlist_drop_out},
    {"playlist", "close", "End a playlist now, for good", cli::playlist_close},
    {"", "board", "Read and check a running server's boards"},
    {"board", "list", "Print the current and past boards", cli::board_list},
    {"board", "results", "Print a board's entries with each player's subject, for paying prizes",
     cli::board_results},
    {"board", "export", "Print a board as one signed file, for stonecutter-verify",
     cli::board_export},
    {"board", "verify", "Have the server re-simulate a board's entries", cli::board_verify},
    {"", "player", "Help and moderate a running server's players"},
    {"player", "find", "Print the players with an id, a subject or the start of a name",
     cli::player_find},
    {"player", "show", "Print a player's devices, runs, ranks, flags and bans", cli::player_show},
    {"player", "link-code", "Print a code that gives a new device the player's account",
     cli::player_link_code},
    {"player", "unlink", "Take a device or an identity from a player, and end their tokens",
     cli::player_unlink},
    {"player", "flagged", "Print the runs that look like a program's", cli::player_flagged},
    {"player", "void", "Take a run off the boards", cli::player_void},
    {"player", "restore", "Count a voided or held run again", cli::player_restore},
    {"player", "ban", "Take a player off the boards and stop them playing", cli::player_ban},
    {"player", "unban", "Lift a ban", cli::player_unban},
    {"player", "rename", "Change a player's display name", cli::player_rename},
    {"player", "export", "Print all that is kept about a player", cli::player_export},
    {"player", "delete", "Erase a player for good", cli::player_delete},
    {"player", "audit", "Print what operators have done", cli::player_audit},
    {"", "moves", "Copy a running server's moves out"},
    {"moves", "export", "Print every move once, as JSON Lines, oldest first", cli::moves_export},
    {"", "admin-token", "Look after a running server's named admin tokens"},
    {"admin-token", "create", "Print a new token, which is never shown again", cli::token_create},
    {"admin-token", "list", "Print their names and roles", cli::token_list},
    {"admin-token", "revoke", "End a token", cli::token_revoke},
    {"", "keys", "Look after a running server's keys"},
    {"keys", "rotate", "Sign receipts and exports with a new key", cli::keys_rotate},
    {"", "backup", "Write a consistent copy of a running server's data to a file", cli::backup},
    {"", "restore", "Check a backup, and put it into an empty data folder", cli::restore},
    {"", "migrate-store", "Copy a data folder into an empty PostgreSQL database",
     cli::migrate_store},
});

}  // namespace

int main(int argc, char** argv) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // It would log every request whose text is not UTF-8, which the caller is told anyway.
  google::protobuf::SetLogHandler(nullptr);
#endif
  try {
    if (const auto command = cli::parse_arguments(kMenu, argc, argv)) command->run();
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "stonecutter: " << error.what() << '\n';
    return dynamic_cast<const cli::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
