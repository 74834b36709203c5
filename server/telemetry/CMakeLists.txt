stonecutter_library(telemetry
  SOURCES log.cc
  PRIVATE spdlog::spdlog)
