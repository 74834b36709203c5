stonecutter_library(telemetry
  SOURCES log.cc metrics.cc process.cc
  PRIVATE nlohmann_json::nlohmann_json prometheus-cpp::core spdlog::spdlog)
