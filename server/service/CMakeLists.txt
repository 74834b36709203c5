# What a back end of the store needs, without the rest of the service.
stonecutter_library(ports
  SOURCES support/async_event.cc support/task.cc support/worker_pool.cc
  PUBLIC stonecutter::asio stonecutter::evidence
  PRIVATE stonecutter::telemetry)

stonecutter_library(service
  SOURCES
    admin/import_validator.cc admin/backup_handlers.cc admin/catalogue_admin_handlers.cc admin/moderation_handlers.cc
    api/api.cc api/authorizer.cc api/page.cc api/rate_limiter.cc api/reasons.cc
    boards/board_evidence.cc boards/export_writer.cc boards/export_handlers.cc boards/leaderboard_handlers.cc boards/ranking.cc boards/loaded_boards.cc
    catalogue/catalogue.cc catalogue/daily_sets.cc catalogue/level_messages.cc catalogue/level_handlers.cc
    catalogue/race_reserve.cc catalogue/level_index.cc catalogue/stock_plan.cc catalogue/background_generator.cc
    play/run_evidence.cc play/fair_play.cc play/history_handlers.cc play/messages.cc play/play_handlers.cc
    players/sign_in_handlers.cc players/identity_provider.cc players/privacy_handlers.cc players/profile_handlers.cc
    players/text_checks.cc api/tokens.cc
    races/race_broadcast.cc races/glicko.cc races/race_watch_handlers.cc races/lobby_handlers.cc races/race_updater.cc
    races/matching.cc races/matchmaking_handlers.cc races/race.cc races/ratings.cc races/race_starter.cc
    periodic_tasks.cc service.cc
    views/display_names.cc views/feed.cc views/keyring.cc
  PUBLIC stonecutter::codec stonecutter::levels stonecutter::ports
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json stonecutter::telemetry)
