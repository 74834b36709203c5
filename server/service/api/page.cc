#include "service/api/page.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "evidence/encoding.h"
#include "service/limits.h"
#include "service/ports/refusal.h"

namespace stonecutter::service {

constexpr int kUsualPageSize = 50;

Page::Page(std::string list, int page_size, const std::string& page_token)
    : list_(std::move(list)),
      size_(page_size == 0 ? kUsualPageSize : std::min(page_size, kLargestPageSize)) {
  if (page_size < 0)
    throw Refusal(Reason::kInvalidField, rules::Fault{"pageSize", "must not be negative"});
  if (page_token.empty()) return;
  const std::string text = evidence::from_base64url(page_token).value_or("");
  std::int64_t position = -1;
  std::from_chars(text.data(), text.data() + text.size(), position);
  if (position < 0 || token_for(position) != page_token) {
    throw Refusal(Reason::kInvalidField,
                  rules::Fault{"pageToken", "must be empty or the nextPageToken of the same list"});
  }
  start_ = position;
}

std::string Page::token_for(std::int64_t position) const {
  return evidence::to_base64url(std::to_string(position) + ":" + list_);
}

}  // namespace stonecutter::service
