#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "service/limits.h"

namespace stonecutter::service {

// Where an item stands in its list. Most lists need only the first number. Neither is negative.
using Position = std::array<std::int64_t, 2>;

// How many of the first items fit into `room` bytes, which is lessened by theirs.
std::size_t count_that_fit(const auto& items, const auto& size_of, std::size_t& room) {
  std::size_t count = 0;
  for (const auto& item : items) {
    const std::size_t size = std::invoke(size_of, item);
    if (size > room) break;
    room -= size;
    ++count;
  }
  return count;
}

// One page of a list. A token holds the position of the page's first item, never an offset, so
// items added between pages neither repeat nor hide others.
class Page {
 public:
  static constexpr std::int64_t kLatest = std::numeric_limits<std::int64_t>::max();

  // `list` names the list, so that another's token is refused. Throws a Refusal for bad input.
  Page(std::string list, int page_size, const std::string& page_token,
       int usual_size = kUsualPageSize, int largest_size = kLargestPageSize);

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
    return end_before(items, items.size() - 1, position_of);
  }

  // The same for items that may be large, of which a page holds only so many bytes.
  template <typename Item>
  std::string finish(std::vector<Item>& items, const auto& position_of, const auto& size_of) const {
    std::size_t room = kMostBytesInPage;
    const std::size_t count = count_that_fit(items, size_of, room);
    return count < items.size() ? end_before(items, count, position_of)
                                : finish(items, position_of);
  }

  [[nodiscard]] std::string token_for(const Position& position) const;

 private:
  template <typename Item>
  std::string end_before(std::vector<Item>& items, std::size_t count,
                         const auto& position_of) const {
    const Position next{std::invoke(position_of, items[count])};
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(count), items.end());
    return token_for(next);
  }

  std::string list_;
  int size_;
  std::optional<Position> start_;
};

}  // namespace stonecutter::service
