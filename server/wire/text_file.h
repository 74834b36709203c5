#pragma once

#include <string>
#include <string_view>

#include <tl/expected.hpp>

namespace stonecutter::wire {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// A text file's bytes as UTF-8 with LF line ends and no byte-order mark, whether it was saved as
// UTF-8, UTF-16 or UTF-32, and with whichever line ends.
tl::expected<std::string, std::string> decode_text(std::string bytes);

// The last place in UTF-8 text, no later than `most`, that is not inside a character.
std::size_t character_boundary(std::string_view text, std::size_t most);

// Text from the input, made safe to show: short, and printable ASCII only.
std::string excerpt(std::string_view text, std::size_t longest = 48);

}  // namespace stonecutter::wire
