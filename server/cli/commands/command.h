#pragma once

#include <memory>
#include <vector>

#include "cli/options/flag.h"

namespace stonecutter::cli {

class Command {
 public:
  virtual ~Command() = default;

  // A command with a --config flag also takes its flags from that file and from the environment.
  virtual std::vector<Flag> flags() = 0;

  // Results go to standard output. It fails by throwing an exception whose text is for the user.
  virtual void run() = 0;
};

std::unique_ptr<Command> backup();
std::unique_ptr<Command> board_export();
std::unique_ptr<Command> board_list();
std::unique_ptr<Command> board_results();
std::unique_ptr<Command> board_verify();
std::unique_ptr<Command> bot();
std::unique_ptr<Command> catalogue_export();
std::unique_ptr<Command> catalogue_import();
std::unique_ptr<Command> catalogue_levels();
std::unique_ptr<Command> catalogue_retire();
std::unique_ptr<Command> catalogue_stats();
std::unique_ptr<Command> game_check();
std::unique_ptr<Command> health();
std::unique_ptr<Command> keys_rotate();
std::unique_ptr<Command> level_draw();
std::unique_ptr<Command> level_generate();
std::unique_ptr<Command> level_rate();
std::unique_ptr<Command> level_solve();
std::unique_ptr<Command> migrate_store();
std::unique_ptr<Command> moves_export();
std::unique_ptr<Command> player_audit();
std::unique_ptr<Command> player_ban();
std::unique_ptr<Command> player_delete();
std::unique_ptr<Command> player_export();
std::unique_ptr<Command> player_find();
std::unique_ptr<Command> player_flagged();
std::unique_ptr<Command> player_link_code();
std::unique_ptr<Command> player_rename();
std::unique_ptr<Command> player_restore();
std::unique_ptr<Command> player_show();
std::unique_ptr<Command> player_unban();
std::unique_ptr<Command> player_unlink();
std::unique_ptr<Command> player_void();
std::unique_ptr<Command> playlist_close();
std::unique_ptr<Command> playlist_create();
std::unique_ptr<Command> playlist_drop_out();
std::unique_ptr<Command> playlist_list();
std::unique_ptr<Command> playlist_preview();
std::unique_ptr<Command> playlist_replace();
std::unique_ptr<Command> playlist_show();
std::unique_ptr<Command> playlist_update();
std::unique_ptr<Command> restore();
std::unique_ptr<Command> serve();
std::unique_ptr<Command> token_create();
std::unique_ptr<Command> token_list();
std::unique_ptr<Command> token_revoke();

}  // namespace stonecutter::cli
