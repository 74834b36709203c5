#include "service/players/text_checks.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include "service/limits.h"

namespace stonecutter::service {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

// Controls, line and paragraph separators, and whatever changes the direction of nearby text.
constexpr std::array<Range, 6> kForbidden{{{0, 0x1f},
                                           {0x7f, 0x9f},
                                           {0x61c, 0x61c},
                                           {0x200e, 0x200f},
                                           {0x2028, 0x202e},
                                           {0x2066, 0x2069}}};

// Spaces, fillers and characters of no width, which alone make a name that cannot be seen.
constexpr std::array<Range, 16> kBlank{{{' ', ' '},
                                        {0xa0, 0xa0},
                                        {0xad, 0xad},
                                        {0x34f, 0x34f},
                                        {0x115f, 0x1160},
                                        {0x1680, 0x1680},
                                        {0x180b, 0x180f},
                                        {0x2000, 0x200d},
                                        {0x202f, 0x202f},
                                        {0x205f, 0x2064},
                                        {0x2800, 0x2800},
                                        {0x3000, 0x3000},
                                        {0x3164, 0x3164},
                                        {0xfe00, 0xfe0f},
                                        {0xfeff, 0xfeff},
                                        {0xffa0, 0xffa0}}};

auto is_in(std::span<const Range> ranges) {
  return [ranges](char32_t point) {
    return std::ranges::any_of(
        ranges, [&](Range range) { return range.first <= point && point <= range.last; });
  };
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  for (const auto* at = text.begin(); at != text.end();) {
    points.push_back(boost::locale::utf::utf_traits<char>::decode(at, text.end()));
  }
  return points;
}

rules::Check check_length(const char* field, std::size_t length, std::size_t least,
                          std::size_t most) {
  if (least <= length && length <= most) return std::nullopt;
  return rules::Fault{field,
                      fmt::format("must have {} to {} characters, not {}", least, most, length)};
}

}  // namespace

rules::Check check_display_name(std::string_view name) {
  constexpr const char* kField = "displayName";
  const std::u32string points = code_points(name);
  if (auto fault = check_length(kField, points.size(), 1, kLongestName)) return fault;
  if (std::ranges::any_of(points, is_in(kForbidden))) {
    return rules::Fault{kField, "must have no control or direction-override characters"};
  }
  if (std::ranges::all_of(points, is_in(kBlank)))
    return rules::Fault{kField, "must have a visible character"};
  return std::nullopt;
}

rules::Check check_reason(std::string_view reason) {
  return check_length("reason", code_points(reason).size(), 0, kLongestReason);
}

rules::Check check_device_secret(std::string_view secret) {
  return check_length("deviceSecret", code_points(secret).size(), kShortestDeviceSecret,
                      kLongestDeviceSecret);
}

}  // namespace stonecutter::service
