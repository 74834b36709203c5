#include "service/players/text_checks.h"

#include <algorithm>
#include <string>

#include <fmt/core.h>
#include <utf8proc.h>

#include "service/limits.h"
#include "service/support/unicode_text.h"

namespace stonecutter::service {
namespace {

const utf8proc_property_t& properties_of(char32_t point) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(point));
}

// Controls, ends of lines, and whatever is there only to change the direction of nearby text.
bool is_forbidden(char32_t point) {
  const utf8proc_property_t& own = properties_of(point);
  if (own.category == UTF8PROC_CATEGORY_CF)
    return own.ignorable != 0 && own.bidi_class != UTF8PROC_BIDI_CLASS_BN &&
           own.bidi_class != UTF8PROC_BIDI_CLASS_NSM;
  return own.category == UTF8PROC_CATEGORY_CC || own.category == UTF8PROC_CATEGORY_ZL ||
         own.category == UTF8PROC_CATEGORY_ZP;
}

bool is_visible(char32_t point) {
  // Unicode counts these as symbols, though they are drawn as nothing.
  constexpr char32_t kBlankBraille = 0x2800;
  constexpr char32_t kNullNotehead = 0x1d159;
  // Emoji that are newer than the library are given out from here.
  constexpr char32_t kFirstPictograph = 0x1f000;
  constexpr char32_t kLastPictograph = 0x1fffd;
  const utf8proc_property_t& own = properties_of(point);
  switch (own.category) {
    case UTF8PROC_CATEGORY_CN:
      return kFirstPictograph <= point && point <= kLastPictograph;
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ZS:
      return false;
    default:
      return own.ignorable == 0 && point != kBlankBraille && point != kNullNotehead;
  }
}

rules::Check check_length(const char* field, std::size_t length, std::size_t least,
                          std::size_t most) {
  if (least <= length && length <= most) return std::nullopt;
  return rules::Fault{field,
                      fmt::format("must have {} to {} characters, not {}", least, most, length)};
}

// For text that is shown to other people.
rules::Check check_label(const char* field, std::string_view text, std::size_t longest) {
  const std::u32string points = code_points(text);
  if (auto fault = check_length(field, points.size(), 1, longest)) return fault;
  if (std::ranges::any_of(points, is_forbidden)) {
    return rules::Fault{field, "must have no control or direction-override characters"};
  }
  if (std::ranges::none_of(points, is_visible))
    return rules::Fault{field, "must have a visible character"};
  return std::nullopt;
}

}  // namespace

rules::Check check_display_name(std::string_view name) {
  return check_label("displayName", name, kLongestName);
}

rules::Check check_title(std::string_view title) {
  return check_label("title", title, kLongestTitle);
}

rules::Check check_reason(std::string_view reason) {
  return check_length("reason", code_points(reason).size(), 0, kLongestReason);
}

rules::Check check_search_text(std::string_view text) {
  return check_length("text", code_points(text).size(), 1, kLongestSearchText);
}

rules::Check check_device_secret(std::string_view secret) {
  return check_length("deviceSecret", code_points(secret).size(), kShortestDeviceSecret,
                      kLongestDeviceSecret);
}

}  // namespace stonecutter::service
