#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

// The log, on standard error. Any thread may write to it. Control characters are replaced or
// escaped, so that a line of the log is always one event.
namespace stonecutter::telemetry {

enum class Severity : std::uint8_t { kDebug, kInfo, kWarning, kError };

struct Field {
  std::string_view name;
  std::string_view value;
};

// One of debug, info, warn, error and off.
void set_log_level(std::string_view name);
// Text or json.
void set_log_format(std::string_view name);

// For sparing the work of describing an event that would not be written.
bool is_logged(Severity severity);
void log(Severity severity, std::string_view message, std::initializer_list<Field> fields = {});

inline void log_debug(std::string_view message) { log(Severity::kDebug, message); }
inline void log_info(std::string_view message) { log(Severity::kInfo, message); }
inline void log_warning(std::string_view message) { log(Severity::kWarning, message); }
inline void log_error(std::string_view message) { log(Severity::kError, message); }

}  // namespace stonecutter::telemetry
