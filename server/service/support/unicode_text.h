#pragma once

#include <string>
#include <string_view>

namespace stonecutter::service {

// Both take valid UTF-8, which decoding a request or a file has made sure of.
std::u32string code_points(std::string_view text);

// The form in which names are compared: without case, accents, styles of letter, or characters that
// are not drawn. It is stored, so a change to it needs the stored ones made again.
std::string folded(std::string_view text);

}  // namespace stonecutter::service
