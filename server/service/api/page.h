#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace stonecutter::service {

// Where an item stands in its list. Most lists need only the first number. Neither is negative.
using Position = std::array<std::int64_t, 2>;

// One page of a list. A token holds the position of the page's first item, never an offset, so
// items added between pages neither repeat nor hide others.
class Page {
 public:
  static constexpr std::int64_t kLatest = std::numeric_limits<std::int64_t>::max();

  // `list` names the list, so that another's token is refused. Throws a Refusal for bad input.
  Page(std::string list, int page_size, const std::string& page_token);

  [[nodiscard]] const std::optional<Position>& start() const { return start_; }
  [[nodiscard]] std::int64_t start_or(std::int64_t first_page) const {
    return start_ ? start_->front() : first_page;
  }
  // One more than the page holds, to learn whether another follows.
  [[nodiscard]] int items_to_fetch() const { return size_ + 1; }

  // Trims what was fetched to the page, and returns the next page's token, if there is one.
  template <typename Item>
  std::string finish(std::vector<Item>& items, const auto& position_of) const {
    if (std::ssize(items) <= size_) return {};
    const Position next{std::invoke(position_of, items.back())};
    items.pop_back();
    return token_for(next);
  }

  [[nodiscard]] std::string token_for(const Position& position) const;

 private:
  std::string list_;
  int size_;
  std::optional<Position> start_;
};

}  // namespace stonecutter::service
