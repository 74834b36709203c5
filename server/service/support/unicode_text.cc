#include "service/support/unicode_text.h"

#include <array>

#include <boost/locale/encoding_utf.hpp>
#include <utf8proc.h>

#include "service/support/invariant.h"

namespace stonecutter::service {
namespace {

// From Devanagari on, most marks are vowels or voicing, and make another word.
constexpr char32_t kFirstScriptWithVowelMarks = 0x900;
constexpr int kLowestClassOfAccents = 200;

bool is_accent(char32_t point, char32_t base) {
  const utf8proc_property_t& own = *utf8proc_get_property(static_cast<utf8proc_int32_t>(point));
  if (own.category == UTF8PROC_CATEGORY_ME) return true;
  return (own.category == UTF8PROC_CATEGORY_MN || own.category == UTF8PROC_CATEGORY_MC) &&
         (base < kFirstScriptWithVowelMarks || own.combining_class >= kLowestClassOfAccents);
}

// People take these for accented letters, but Unicode does not take them apart.
char32_t without_stroke(char32_t point) {
  constexpr std::u32string_view kStroked = U"đħıłøŧ";
  constexpr std::u32string_view kPlain = U"dhilot";
  const std::size_t found = kStroked.find(point);
  return found == std::u32string_view::npos ? point : kPlain[found];
}

std::u32string taken_apart(const std::u32string& points) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(  // NOLINT(*EnumCastOutOfRange)
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::u32string parts;
  for (const char32_t point : points) {
    std::array<utf8proc_int32_t, 32> own{};
    const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(point), own.data(),
                                               std::ssize(own), kOptions, nullptr);
    invariant(count >= 0 && count <= std::ssize(own), "no character has more than 18 parts");
    parts.append(own.begin(), own.begin() + count);
  }
  return parts;
}

}  // namespace

std::u32string code_points(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char32_t>(text.begin(), text.end());
}

std::string folded(std::string_view text) {
  std::u32string kept;
  for (const char32_t point : taken_apart(code_points(text))) {
    if (!is_accent(point, kept.empty() ? 0 : kept.back())) kept += without_stroke(point);
  }
  return boost::locale::conv::utf_to_utf<char>(kept);
}

}  // namespace stonecutter::service
