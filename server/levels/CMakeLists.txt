stonecutter_library(levels
  SOURCES
    draw/sheet.cc draw/svg.cc
    generate.cc level_tools.cc parallel.cc proof.cc rating.cc
    play/hill_climber.cc play/simulated_player.cc
  PUBLIC stonecutter::rules_core tl::expected
  PRIVATE Threads::Threads fmt::fmt)
