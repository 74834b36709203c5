# What a back end of the store needs, without the rest of the service.
stonecutter_library(ports
  SOURCES support/bell.cc support/task.cc support/worker_pool.cc
  PUBLIC stonecutter::asio stonecutter::evidence
  PRIVATE stonecutter::telemetry)

stonecutter_library(service
  SOURCES
    admin/appraiser.cc admin/backups.cc admin/curator.cc admin/moderator.cc
    api/api.cc api/gate.cc api/page.cc api/rate_limiter.cc api/reasons.cc
    boards/archive.cc boards/export_writer.cc boards/exporter.cc boards/leaderboards.cc boards/ranking.cc boards/rankings.cc
    catalogue/catalogue.cc catalogue/daily_sets.cc catalogue/level_messages.cc catalogue/practice.cc
    catalogue/reserve.cc catalogue/shelf.cc catalogue/stock_plan.cc catalogue/stocker.cc
    play/bookkeeping.cc play/fair_play.cc play/history.cc play/messages.cc play/referee.cc
    players/doorman.cc players/identity_provider.cc players/privacy.cc players/profiles.cc
    players/text_checks.cc players/tokens.cc
    races/broadcast.cc races/glicko.cc races/grandstand.cc races/lobby.cc races/marshal.cc
    races/matching.cc races/matchmaker.cc races/race.cc races/ratings.cc races/starter.cc
    caretaker.cc service.cc
    views/display_names.cc views/feed.cc views/keyring.cc
  PUBLIC stonecutter::codec stonecutter::levels stonecutter::ports
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json stonecutter::telemetry)
