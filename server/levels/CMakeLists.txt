stonecutter_library(levels
  SOURCES
    birds/aiming.cc birds/draft.cc birds/eye.cc birds/picture.cc birds/solver.cc
    draw/sheet.cc draw/svg.cc
    generate.cc parallel.cc proof.cc rating.cc workshop.cc
    play/climber.cc play/player.cc
    shapes/draft.cc shapes/outline.cc shapes/picture.cc shapes/silhouette.cc shapes/solver.cc
    shapes/tracing.cc shapes/whittling.cc
  PUBLIC stonecutter::rules_core tl::expected
  PRIVATE Threads::Threads fmt::fmt)
