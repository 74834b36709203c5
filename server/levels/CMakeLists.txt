stonecutter_library(levels
  SOURCES
    birds/birds_view.cc birds/draft.cc birds/near_miss.cc birds/picture.cc birds/solver.cc
    draw/sheet.cc draw/svg.cc
    generate.cc parallel.cc proof.cc rating.cc level_tools.cc
    play/hill_climber.cc play/simulated_player.cc
    shapes/draft.cc shapes/outline.cc shapes/picture.cc shapes/silhouette.cc shapes/solver.cc
    shapes/tracing.cc shapes/shapes_view.cc
  PUBLIC stonecutter::rules_core tl::expected
  PRIVATE Threads::Threads fmt::fmt)
