# The rules alone. stonecutter::rules, in client-sdk/rules/, is these on the API's messages.
stonecutter_library(rules_core
  SOURCES
    ../games/birds/rules/flight.cc ../games/birds/rules/judge.cc ../games/birds/rules/leap.cc ../games/birds/rules/puzzle.cc ../games/birds/rules/shot.cc
    canonical.cc fault.cc game.cc
    math/angle.cc
    run/race_clock.cc run/run.cc
    ../games/shapes/rules/cells.cc ../games/shapes/rules/clear_cut.cc ../games/shapes/rules/cut.cc ../games/shapes/rules/grid.cc ../games/shapes/rules/judge.cc
    ../games/shapes/rules/puzzle.cc ../games/shapes/rules/plain_grid.cc ../games/shapes/rules/polygon.cc)
target_compile_options(stonecutter_rules_core PRIVATE -fno-exceptions)
