stonecutter_library(levels
  SOURCES
    ../games/birds/levels/birds_view.cc ../games/birds/levels/draft.cc ../games/birds/levels/near_miss.cc ../games/birds/levels/picture.cc ../games/birds/levels/solver.cc
    draw/sheet.cc draw/svg.cc
    generate.cc parallel.cc proof.cc rating.cc level_tools.cc
    play/hill_climber.cc play/simulated_player.cc
    ../games/shapes/levels/draft.cc ../games/shapes/levels/outline.cc ../games/shapes/levels/picture.cc ../games/shapes/levels/silhouette.cc ../games/shapes/levels/solver.cc
    ../games/shapes/levels/tracing.cc ../games/shapes/levels/shapes_view.cc
  PUBLIC stonecutter::rules_core tl::expected
  PRIVATE Threads::Threads fmt::fmt)
