#include "telemetry/log.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <string>

#include <nlohmann/json.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace stonecutter::telemetry {
namespace {

constexpr const char* kTextPattern = "%Y-%m-%dT%H:%M:%S.%eZ %v";
constexpr const char* kJsonPattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ",%v})";

std::atomic<bool> as_json = false;

// Never destroyed: gRPC's threads may still log as the process exits.
spdlog::logger& logger() {
  static auto* const shared = [] {
    auto* made = new spdlog::logger("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern(kTextPattern, spdlog::pattern_time_type::utc);
    return made;
  }();
  return *shared;
}

spdlog::level::level_enum spdlog_level(Severity severity) {
  using namespace spdlog::level;
  return std::array{debug, info, warn, err}.at(static_cast<std::size_t>(severity));
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_members(std::string_view message, std::initializer_list<Field> fields) {
  std::string line = R"("message":)" + json_string(message);
  for (const auto& [name, value] : fields) {
    if (!value.empty()) line += "," + json_string(name) + ":" + json_string(value);
  }
  return line;
}

std::string text_line(std::string_view message, std::initializer_list<Field> fields) {
  std::string line(message);
  for (const auto& [name, value] : fields) {
    if (value.empty()) continue;
    const bool plain = value.find_first_of(" \"=") == std::string_view::npos;
    line.append(" ").append(name).append("=").append(plain ? value : json_string(value));
  }
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
  return line;
}

}  // namespace

void set_log_level(std::string_view name) {
  logger().set_level(spdlog::level::from_str(std::string(name)));
}

void set_log_format(std::string_view name) {
  as_json = name == "json";
  logger().set_pattern(as_json ? kJsonPattern : kTextPattern, spdlog::pattern_time_type::utc);
}

bool is_logged(Severity severity) { return logger().should_log(spdlog_level(severity)); }

void log(Severity severity, std::string_view message, std::initializer_list<Field> fields) {
  if (!is_logged(severity)) return;
  // As --log-level spells them, which spdlog does not.
  const std::string name =
      std::array{"debug", "info", "warn", "error"}.at(static_cast<std::size_t>(severity));
  const std::string line = as_json ? R"("level":")" + name + "\"," + json_members(message, fields)
                                   : name + " " + text_line(message, fields);
  logger().log(spdlog_level(severity), spdlog::string_view_t(line));
}

}  // namespace stonecutter::telemetry
