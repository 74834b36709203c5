#pragma once

#include <string_view>

#include "rules/fault.h"

// These take valid UTF-8, which decoding a request has made sure of, and count code points.
namespace stonecutter::service {

[[nodiscard]] rules::Check check_display_name(std::string_view name);
[[nodiscard]] rules::Check check_title(std::string_view title);
[[nodiscard]] rules::Check check_device_secret(std::string_view secret);
[[nodiscard]] rules::Check check_reason(std::string_view reason);
[[nodiscard]] rules::Check check_search_text(std::string_view text);

}  // namespace stonecutter::service
