#pragma once

#include <string_view>

// The log, on standard error. Any thread may write to it. Control characters in a message are
// replaced, so that a line of the log is always one event.
namespace stonecutter::telemetry {

// One of debug, info, warn, error and off.
void set_log_level(std::string_view name);

void log_debug(std::string_view message);
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

}  // namespace stonecutter::telemetry
