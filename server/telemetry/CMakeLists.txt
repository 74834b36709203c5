stonecutter_library(telemetry
  SOURCES call_report.cc log.cc metrics.cc process.cc
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json prometheus-cpp::core spdlog::spdlog)
