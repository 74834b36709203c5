#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

#include <boost/unordered/unordered_flat_map.hpp>

#include "service/support/source.h"

namespace stonecutter::service {

// A queue in which the sources take turns, each in its own order. So the back of it always belongs
// to the source with the most waiting. It is not thread-safe.
template <typename T>
class FairQueue {
 public:
  [[nodiscard]] bool empty() const { return by_round_.empty(); }
  [[nodiscard]] std::size_t size() const { return by_round_.size(); }
  [[nodiscard]] const T& front() const { return by_round_.begin()->second.item; }

  void push(Source source, T item) {
    const std::int64_t round = next_round_of(source);
    Waiting& own = by_source_[source];
    own = {own.count + 1, round};
    by_round_.emplace_hint(by_round_.end(), round, Entry{source, std::move(item)});
  }

  // Whether one more from this source would go ahead of the back.
  [[nodiscard]] bool would_overtake(Source source) const {
    return !empty() && next_round_of(source) < by_round_.rbegin()->first;
  }

  T pop_front() {
    round_ = by_round_.begin()->first;
    return take(by_round_.begin());
  }

  T pop_back() {
    const auto last = std::prev(by_round_.end());
    --by_source_[last->second.source].last_round;
    return take(last);
  }

 private:
  struct Entry {
    Source source;
    T item;
  };

  struct Waiting {
    int count = 0;
    std::int64_t last_round = 0;
  };

  using Entries = std::multimap<std::int64_t, Entry>;

  [[nodiscard]] std::int64_t next_round_of(Source source) const {
    const auto own = by_source_.find(source);
    return (own != by_source_.end() ? own->second.last_round : round_) + 1;
  }

  T take(Entries::iterator at) {
    auto [source, item] = std::move(at->second);
    by_round_.erase(at);
    if (--by_source_[source].count == 0) by_source_.erase(source);
    return std::move(item);
  }

  Entries by_round_;
  boost::unordered_flat_map<Source, Waiting> by_source_;
  std::int64_t round_ = 0;  // Of the last to leave by the front.
};

}  // namespace stonecutter::service
