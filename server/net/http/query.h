#pragma once

#include <string>
#include <string_view>

namespace stonecutter::net {

// The decoded value of the first parameter of this name in a URL's query. Empty if there is none.
std::string query_parameter(std::string_view query, std::string_view name);

}  // namespace stonecutter::net
