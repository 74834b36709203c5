#include "service/service.h"

#include "service/admin/admin_token_handlers.h"
#include "service/admin/backup_handlers.h"
#include "service/admin/board_check_handlers.h"
#include "service/admin/catalogue_admin_handlers.h"
#include "service/admin/drop_out_handlers.h"
#include "service/admin/game_program_handlers.h"
#include "service/admin/key_handlers.h"
#include "service/admin/level_stats_handlers.h"
#include "service/admin/level_viewing_handlers.h"
#include "service/admin/lookup_handlers.h"
#include "service/admin/moderation_handlers.h"
#include "service/admin/move_export_handlers.h"
#include "service/admin/playlist_level_handlers.h"
#include "service/admin/recovery_handlers.h"
#include "service/api/bulk_work.h"
#include "service/boards/export_handlers.h"
#include "service/boards/leaderboard_handlers.h"
#include "service/boards/replay_handlers.h"
#include "service/catalogue/level_handlers.h"
#include "service/catalogue/rules_check.h"
#include "service/chores/chores.h"
#include "service/chores/playlist_upkeep.h"
#include "service/chores/retention.h"
#include "service/chores/stock_report.h"
#include "service/learning/learner.h"
#include "service/play/adaptive_levels.h"
#include "service/play/history_handlers.h"
#include "service/play/level_sources.h"
#include "service/play/play_handlers.h"
#include "service/players/privacy_handlers.h"
#include "service/players/sign_in_handlers.h"
#include "service/playlists/listing_handlers.h"
#include "service/races/lobby_handlers.h"
#include "service/races/matchmaking_handlers.h"
#include "service/races/race_hook.h"
#include "service/races/race_watch_handlers.h"

namespace stonecutter::service {
namespace {

class WiredService final : public Service {
 public:
  WiredService(Store& store, const Clock& clock, Options options)
      : store_(store), clock_(clock), options_(std::move(options)) {
    add_methods();
    add_chores();
  }

  Task<> load() {
    if (generator_) {
      catalogue_.on_shortage(std::bind_front(&BackgroundGenerator::ask_for_more, generator_.get()));
      reserve_.on_use(std::bind_front(&BackgroundGenerator::wake, generator_.get()));
    }
    co_await feed_.start({&games_, &playlists_, &keys_, &admin_tokens_, &restrictions_, &names_,
                          &catalogue_, &learned_index_, &reserve_, &boards_, &broadcast_});
    co_await games_.register_hosted(feed_);
    co_await keys_.complete(feed_);
    co_await profiles_.index_names();
    co_await RulesCheck(context_, store_, store_, catalogue_, sample_).run();
    for (const BoardId board : current_preset_boards(games_, clock_.now()))
      co_await boards_.get({}, board);
    if (generator_) co_await generator_->start();
  }

  Api& api() override { return api_; }

  Task<> run() override {
    report_stock(games_, catalogue_, reserve_);
    co_await chores_.start();
    co_await feed_.follow();
    co_await plays_.save();
  }

  void stop() override {
    if (generator_) generator_->stop();
    identities_.stop();
    validator_.stop();
    board_check_.stop();
    fresh_.stop();
    chores_.stop();
    feed_.stop();
    broadcast_.stop();
    api_.stop();
  }

 private:
  void add_chores() {
    using namespace std::chrono_literals;
    chores_.add("ending races", 250ms, std::bind_front(&RaceUpdater::settle_due_races, &updater_));
    chores_.add("reporting", 5s, std::bind_front(&WiredService::report, this));
    chores_.add("making playlists' levels", 1s,
                std::bind_front(&PlaylistUpkeep::make_next_ready, &playlist_upkeep_));
    chores_.add("loading playlists' boards", 1s,
                std::bind_front(&LoadedBoards::load_next_playlist_board, &boards_));
    chores_.add("learning", 250ms, std::bind_front(&Learner::learn_more, &learner_));
    chores_.add("reading learned difficulties", 250ms,
                std::bind_front(&LearnedIndex::refresh, &learned_index_));
    chores_.add("erasing players", 1s, std::bind_front(&Eraser::erase_more, &eraser_));
    chores_.add("forgetting identities", 2s, std::bind_front(&Eraser::forget_identities, &eraser_));
    if (options_.identity_provider) {
      chores_.add("reading the provider's keys", 250ms,
                  std::bind_front(&Identities::keep_keys_fresh, &identities_));
    }
    chores_.add("wiping the log", 4s, std::bind_front(&Eraser::wipe_log, &eraser_));
    chores_.add("trimming the feed", 250ms, std::bind_front(&Retention::trim_feed, &retention_));
    chores_.add("removing old moves", 250ms,
                std::bind_front(&Retention::remove_old_moves, &retention_));
  }

  Task<bool> report() {
    report_stock(games_, catalogue_, reserve_);
    co_await plays_.save();
    co_return false;
  }

  void add_methods() {
    using enum Access;
    api_.add(kAnyone, sign_in_, &SignInHandlers::sign_in);
    api_.add(kPlayer, sign_in_, &SignInHandlers::link_identity);
    api_.add(kPlayer, sign_in_, &SignInHandlers::create_link_code);
    api_.add(kAnyPlayer, sign_in_, &SignInHandlers::sign_out_everywhere);
    api_.add(kAnyPlayer, profiles_, &ProfileHandlers::get_player);
    api_.add(kPlayer, profiles_, &ProfileHandlers::update_player);
    api_.add_bulk(kAnyPlayer, privacy_, &PrivacyHandlers::export_player);
    api_.add(kAnyPlayer, privacy_, &PrivacyHandlers::delete_player);

    api_.add(kPlayer, play_, &PlayHandlers::get_current_level);
    api_.add(kPlayer, play_, &PlayHandlers::submit_move);
    api_.add(kAnyPlayer, history_, &HistoryHandlers::list_runs);
    api_.add_bulk(kAnyPlayer, history_, &HistoryHandlers::list_moves);

    api_.add(kPlayer, lobby_, &LobbyHandlers::create_race);
    api_.add(kPlayer, lobby_, &LobbyHandlers::join_race);
    api_.add(kPlayer, lobby_, &LobbyHandlers::start_race);
    api_.add(kPlayer, lobby_, &LobbyHandlers::leave_race);
    api_.add(kPlayer, matchmaking_, &MatchmakingHandlers::find_race);
    api_.add(kPlayer, race_watch_, &RaceWatchHandlers::get_race);
    api_.add(kPlayer, race_watch_, &RaceWatchHandlers::watch_race);

    api_.add(kAnyone, levels_, &LevelHandlers::list_games);
    api_.add(kAnyone, playlist_listing_, &PlaylistListingHandlers::list_playlists);
    api_.add(kAnyone, levels_, &LevelHandlers::get_level);
    api_.add_bulk(kAnyone, levels_, &LevelHandlers::find_levels);
    api_.add(kAnyone, levels_, &LevelHandlers::check_move);
    api_.add(kAnyone, levels_, &LevelHandlers::draw_level);
    api_.add(kAnyone, leaderboards_, &LeaderboardHandlers::list_boards);
    api_.add(kAnyone, leaderboards_, &LeaderboardHandlers::list_entries);
    api_.add_bulk(kAnyone, replays_, &ReplayHandlers::get_replay);
    api_.add(kAnyone, exports_, &ExportHandlers::export_board);

    // Nothing here may give away a backup, a key, a solution or a secret level.
    api_.add(kSupport, lookup_, &LookupHandlers::find_players);
    api_.add(kSupport, lookup_, &LookupHandlers::get_player_summary);
    api_.add(kSupport, lookup_, &LookupHandlers::list_board_results);
    api_.add(kSupport, recovery_, &RecoveryHandlers::create_link_code);
    api_.add(kSupport, recovery_, &RecoveryHandlers::unlink_device);
    api_.add(kSupport, catalogue_admin_, &CatalogueAdminHandlers::get_catalogue_stats);
    api_.add(kSupport, moderation_, &ModerationHandlers::list_flagged_runs);
    api_.add(kSupport, moderation_, &ModerationHandlers::void_run);
    api_.add(kSupport, moderation_, &ModerationHandlers::restore_run);
    api_.add(kSupport, moderation_, &ModerationHandlers::ban_player);
    api_.add(kSupport, moderation_, &ModerationHandlers::unban_player);
    api_.add(kSupport, moderation_, &ModerationHandlers::rename_player);
    api_.add(kSupport, moderation_, &ModerationHandlers::list_audit_events);
    api_.add(kSupport, admin_token_handlers_, &AdminTokenHandlers::get);

    api_.add(kAdmin, catalogue_admin_, &CatalogueAdminHandlers::rate_levels, kImportLimit);
    api_.add(kAdmin, catalogue_admin_, &CatalogueAdminHandlers::import_levels, kImportLimit);
    api_.add_bulk(kAdmin, catalogue_admin_, &CatalogueAdminHandlers::export_levels);
    api_.add(kAdmin, catalogue_admin_, &CatalogueAdminHandlers::retire_levels);
    api_.add(kAdmin, level_stats_, &LevelStatsHandlers::list_level_stats);
    api_.add(kAdmin, level_viewing_, &LevelViewingHandlers::get);
    api_.add(kAdmin, level_viewing_, &LevelViewingHandlers::draw);
    api_.add(kAdmin, playlist_admin_, &PlaylistAdminHandlers::create);
    api_.add(kAdmin, playlist_admin_, &PlaylistAdminHandlers::update);
    api_.add(kAdmin, playlist_admin_, &PlaylistAdminHandlers::get);
    api_.add(kAdmin, playlist_admin_, &PlaylistAdminHandlers::close);
    api_.add(kAdmin, playlist_levels_, &PlaylistLevelHandlers::preview);
    api_.add(kAdmin, playlist_levels_, &PlaylistLevelHandlers::replace);
    api_.add(kAdmin, drop_out_, &DropOutHandlers::get);
    api_.add(kAdmin, game_programs_, &GameProgramHandlers::list);
    api_.add_bulk(kAdmin, moderation_, &ModerationHandlers::get_replay);
    api_.add(kAdmin, board_check_, &BoardCheckHandlers::verify_board);
    api_.add(kAdmin, key_handlers_, &KeyHandlers::rotate_keys);
    api_.add(kAdmin, backups_, &BackupHandlers::back_up);
    api_.add_bulk(kAdmin, privacy_, &PrivacyHandlers::export_named_player);
    api_.add(kAdmin, privacy_, &PrivacyHandlers::delete_named_player);
    api_.add_bulk(kAdmin, move_export_, &MoveExportHandlers::export_moves);
    api_.add(kAdmin, admin_token_handlers_, &AdminTokenHandlers::create);
    api_.add(kAdmin, admin_token_handlers_, &AdminTokenHandlers::list);
    api_.add(kAdmin, admin_token_handlers_, &AdminTokenHandlers::revoke);
  }

  Store& store_;
  WatchedClock clock_;
  Options options_;

  Feed feed_{store_};
  Games games_{options_.games, options_.make_stand_in};
  Playlists playlists_{{options_.require_identity, options_.hold_flagged}};
  Keyring keys_{options_.token_keys, options_.signing_keys};
  AdminTokens admin_tokens_{options_.admin_token};
  Restrictions restrictions_;
  DisplayNames names_{store_};
  Catalogue catalogue_{store_, feed_, games_, options_.seed};
  RaceReserve reserve_{options_.seed + 1};
  RaceBroadcast broadcast_;
  BulkWork bulk_;
  HandlerContext context_{clock_, feed_, games_, playlists_, keys_, restrictions_, names_, bulk_};
  LearnedIndex learned_index_{store_, catalogue_, bulk_, options_.seed + 3};
  LoadedBoards boards_{context_, store_};

  std::unique_ptr<BackgroundGenerator> generator_ =
      options_.generator ? std::make_unique<BackgroundGenerator>(
                               store_, games_, catalogue_, reserve_, options_.stock, ~options_.seed)
                         : nullptr;
  PlayCounts plays_{store_, feed_};
  VerdictSample sample_{options_.seed + 2};
  ProgramJudge programs_{clock_, feed_, sample_};
  FreshLevels fresh_{games_, catalogue_, reserve_};
  DailySets daily_sets_{store_, feed_, games_, fresh_};
  PeriodLevels periods_{context_, store_, fresh_};
  PlaylistUpkeep playlist_upkeep_{context_, store_, periods_};
  RaceRepository races_{context_, store_};
  RaceStarter starter_{games_, store_, store_, catalogue_, reserve_};
  RaceUpdater updater_{context_, store_, races_, starter_, catalogue_, broadcast_};
  Retention retention_{context_, store_, store_, store_, options_.keep_moves_days};
  Chores chores_;

  CatalogueWindow catalogue_window_{catalogue_};
  LearnedWindow learned_window_{learned_index_};
  AdaptiveLevels adaptive_levels_{games_, store_, learned_index_};
  DailyList daily_list_{daily_sets_};
  PlaylistList playlist_list_{periods_};
  RaceHook race_hook_{races_, updater_};
  PlayModes modes_{
      {{ModeTerms::of_preset(Mode::kEndless), &catalogue_window_, false, options_.hold_flagged},
       {ModeTerms::of_preset(Mode::kDaily), &daily_list_, options_.require_identity,
        options_.hold_flagged},
       {ModeTerms::of_preset(Mode::kRace), &race_hook_, options_.require_identity,
        options_.hold_flagged, &race_hook_}},
      playlists_,
      periods_,
      {catalogue_window_, learned_window_, adaptive_levels_, playlist_list_}};
  Learner learner_{
      context_, {games_, modes_, store_, store_, options_.detect_solvers_in}, store_, store_};

  Identities identities_{options_.identity_provider, clock_};
  CarryOvers carry_overs_{context_, store_, modes_, options_.keep_bans_days};
  Eraser eraser_{context_, store_, store_, carry_overs_};

  ProfileHandlers profiles_{context_, store_, options_};
  SignInHandlers sign_in_{context_,     store_,   profiles_, identities_,
                          carry_overs_, updater_, options_};
  PlayHandlers play_{context_, store_, catalogue_, programs_, plays_, modes_};
  PrivacyHandlers privacy_{
      context_, {store_, store_, store_, store_, store_}, profiles_, play_, updater_, eraser_};
  LobbyHandlers lobby_{context_, races_, updater_, options_.require_identity};
  MatchmakingHandlers matchmaking_{context_, store_, races_, updater_, options_.require_identity};
  RaceWatchHandlers race_watch_{context_, store_,     races_,
                                updater_, broadcast_, options_.in_force(options_.event_rate)};
  HistoryHandlers history_{context_, store_, options_.issuer};
  LevelPictures pictures_{context_, catalogue_};
  LevelHandlers levels_{context_, store_, catalogue_, programs_, pictures_};
  LeaderboardHandlers leaderboards_{context_, store_, boards_};
  BoardEvidence evidence_{
      context_, {store_, store_, store_, store_}, catalogue_, periods_, updater_, boards_};
  ReplayHandlers replays_{context_, store_, store_, catalogue_, evidence_};
  ExportHandlers exports_{context_, evidence_, options_.issuer};
  BackupHandlers backups_{context_, store_};
  ImportValidator validator_{context_, store_};
  CatalogueAdminHandlers catalogue_admin_{context_, store_,     catalogue_,      reserve_,
                                          plays_,   validator_, generator_.get()};
  LevelStatsHandlers level_stats_{context_, store_};
  LevelViewingHandlers level_viewing_{context_, store_, level_stats_, pictures_};
  PlaylistListingHandlers playlist_listing_{context_};
  PlaylistAdminHandlers playlist_admin_{context_, store_, catalogue_, fresh_, options_.generator};
  PlaylistLevelHandlers playlist_levels_{context_, store_, fresh_, periods_, playlist_admin_};
  DropOutHandlers drop_out_{context_, store_, periods_, playlist_admin_};
  GameProgramHandlers game_programs_{context_};
  ModerationHandlers moderation_{context_, store_, store_, profiles_, replays_, updater_};
  BoardCheckHandlers board_check_{context_, evidence_};
  KeyHandlers key_handlers_{context_};
  LookupHandlers lookup_{
      context_, {store_, store_, store_, store_}, identities_, profiles_, boards_, leaderboards_};
  RecoveryHandlers recovery_{context_, store_, profiles_, carry_overs_};
  MoveExportHandlers move_export_{context_, store_};
  AdminTokenHandlers admin_token_handlers_{context_, admin_tokens_};

  Authorizer authorizer_{
      keys_,
      restrictions_,
      admin_tokens_,
      clock_,
      {options_.in_force(options_.player_rate), options_.in_force(options_.address_rate)}};
  Api api_{authorizer_, keys_, bulk_};
};

}  // namespace

Task<std::unique_ptr<Service>> Service::open(Store& store, const Clock& clock,
                                             const Options& options) {
  auto service = std::make_unique<WiredService>(store, clock, options);
  co_await service->load();
  co_return service;
}

}  // namespace stonecutter::service
