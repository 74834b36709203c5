#include "service/api/page.h"

#include <algorithm>
#include <utility>

#include "evidence/encoding.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

Page::Page(std::string list, int page_size, const std::string& page_token, int usual_size,
           int largest_size)
    : list_(std::move(list)),
      size_(page_size == 0 ? usual_size : std::min(page_size, largest_size)) {
  if (page_size < 0)
    throw Refusal(Reason::kInvalidField, rules::Fault{"pageSize", "must not be negative"});
  if (page_token.empty()) return;
  std::string bytes = evidence::from_base64url(page_token).value_or("");
  bytes.resize(sizeof(Position));
  start_ = {evidence::word_at(bytes, 0), evidence::word_at(bytes, 1)};
  if (std::ranges::min(*start_) < 0 || token_for(*start_) != page_token) {
    throw Refusal(Reason::kInvalidField,
                  rules::Fault{"pageToken", "must be empty or the nextPageToken of the same list"});
  }
}

std::string Page::token_for(const Position& position) const {
  return evidence::to_base64url(evidence::to_bytes({position[0], position[1]}) + list_);
}

}  // namespace stonecutter::service
