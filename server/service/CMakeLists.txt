# What a back end of the store needs, without the rest of the service.
stonecutter_library(ports
  SOURCES
    support/async_event.cc support/shares.cc support/task.cc support/unicode_text.cc
    support/worker_pool.cc
  PUBLIC stonecutter::asio stonecutter::evidence stonecutter::learning
  PRIVATE PkgConfig::utf8proc stonecutter::telemetry)

stonecutter_library(service
  SOURCES
    admin/admin_token_handlers.cc admin/backup_handlers.cc admin/board_check_handlers.cc
    admin/catalogue_admin_handlers.cc admin/drop_out_handlers.cc admin/game_program_handlers.cc
    admin/import_validator.cc admin/key_handlers.cc admin/level_stats_handlers.cc
    admin/level_viewing_handlers.cc admin/lookup_handlers.cc admin/moderation_handlers.cc
    admin/move_cursor.cc admin/move_export_handlers.cc admin/playlist_admin_handlers.cc
    admin/playlist_definition.cc admin/playlist_differences.cc admin/playlist_level_handlers.cc
    admin/playlist_requests.cc admin/recovery_handlers.cc
    api/api.cc api/authorizer.cc api/bulk_work.cc api/page.cc api/rate_limiter.cc api/reasons.cc
    api/tokens.cc
    boards/board_evidence.cc boards/export_handlers.cc boards/export_writer.cc boards/found_board.cc
    boards/leaderboard_handlers.cc boards/live_board.cc boards/loaded_boards.cc boards/omissions.cc
    boards/ranking.cc boards/replay_handlers.cc
    catalogue/background_generator.cc catalogue/catalogue.cc catalogue/daily_sets.cc
    catalogue/fresh_levels.cc catalogue/learned_index.cc catalogue/level_handlers.cc
    catalogue/level_index.cc catalogue/level_pictures.cc
    catalogue/level_messages.cc catalogue/play_counts.cc catalogue/race_reserve.cc
    catalogue/rules_check.cc catalogue/stock_plan.cc
    chores/chores.cc chores/playlist_upkeep.cc chores/retention.cc chores/stock_report.cc
    identity/carry_overs.cc identity/identities.cc identity/identity_claims.cc
    identity/provider_keys.cc
    judging/failure_guard.cc judging/program_judge.cc judging/verdict_sample.cc
    learning/learner.cc learning/lesson.cc learning/settled_moves.cc
    play/adaptive_levels.cc play/current_progress.cc play/flags.cc play/history_handlers.cc
    play/level_sources.cc play/messages.cc play/play_handlers.cc play/play_modes.cc
    play/progress_key.cc play/run_evidence.cc
    players/audit_log.cc players/blocked_names.cc players/eraser.cc players/privacy_handlers.cc
    players/profile_handlers.cc players/sign_in_handlers.cc players/text_checks.cc
    playlists/listing_handlers.cc playlists/messages.cc playlists/period_levels.cc
    playlists/playlist_change.cc
    races/glicko.cc races/lobby_handlers.cc races/matching.cc races/matchmaking_handlers.cc
    races/race.cc races/race_broadcast.cc races/race_hook.cc races/race_repository.cc
    races/race_starter.cc races/race_updater.cc races/race_watch_handlers.cc races/ratings.cc
    service.cc
    views/admin_tokens.cc views/display_names.cc views/feed.cc views/games.cc views/keyring.cc
    views/mode_terms.cc views/playlist.cc views/playlists.cc views/restrictions.cc
    views/schedule.cc views/watched_clock.cc
  PUBLIC absl::time stonecutter::codec stonecutter::levels stonecutter::ports
  PRIVATE absl::strings fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc stonecutter::telemetry)
