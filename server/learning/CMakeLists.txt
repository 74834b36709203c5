stonecutter_library(learning
  SOURCES curve.cc fair_play.cc learner.cc skill.cc
  PUBLIC stonecutter::rules_core
  PRIVATE fmt::fmt)
