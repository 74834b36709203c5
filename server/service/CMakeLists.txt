# What a back end of the store needs, without the rest of the service.
stonecutter_library(ports
  SOURCES support/task.cc support/worker_pool.cc
  PUBLIC stonecutter::asio stonecutter::rules)

stonecutter_library(service
  SOURCES
    admin/appraiser.cc admin/curator.cc
    api/api.cc api/gate.cc api/page.cc api/rate_limiter.cc api/reasons.cc
    catalogue/catalogue.cc catalogue/level_messages.cc catalogue/practice.cc catalogue/shelf.cc
    catalogue/stock_plan.cc catalogue/stocker.cc
    play/history.cc play/referee.cc play/turn.cc
    players/accounts.cc players/names.cc players/tokens.cc
    service.cc
    support/ids.cc
  PUBLIC stonecutter::codec stonecutter::levels stonecutter::ports
  PRIVATE fmt::fmt stonecutter::evidence stonecutter::telemetry)
