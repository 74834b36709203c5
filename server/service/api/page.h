#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stonecutter::service {

// One page of a list. A token holds the position of the page's first item, never an offset, so
// items added between pages neither repeat nor hide others.
class Page {
 public:
  // `list` names the list, so that another's token is refused. Throws a Refusal for bad input.
  Page(std::string list, int page_size, const std::string& page_token);

  [[nodiscard]] std::optional<std::int64_t> start() const { return start_; }
  // One more than the page holds, to learn whether another follows.
  [[nodiscard]] int items_to_fetch() const { return size_ + 1; }

  // Trims what was fetched to the page, and returns the next page's token, if there is one.
  template <typename Item>
  std::string finish(std::vector<Item>& items, const auto& position_of) const {
    if (std::ssize(items) <= size_) return {};
    const std::int64_t next = position_of(items.back());
    items.pop_back();
    return token_for(next);
  }

 private:
  [[nodiscard]] std::string token_for(std::int64_t position) const;

  std::string list_;
  int size_;
  std::optional<std::int64_t> start_;
};

}  // namespace stonecutter::service
