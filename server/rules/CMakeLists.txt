# The rules alone. stonecutter::rules, in client-sdk/rules/, is these on the API's messages.
stonecutter_library(rules_core
  SOURCES
    birds/flight.cc birds/judge.cc birds/leap.cc birds/level.cc birds/shot.cc
    canonical.cc fault.cc game.cc
    math/angle.cc
    run/race_clock.cc run/run.cc
    shapes/cells.cc shapes/clear_cut.cc shapes/cut.cc shapes/grid.cc shapes/judge.cc
    shapes/level.cc shapes/plain_grid.cc shapes/polygon.cc)
target_compile_options(stonecutter_rules_core PRIVATE -fno-exceptions)
