#pragma once

#include <cstdint>
#include <set>
#include <shared_mutex>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include "service/limits.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// Who is banned, and who has lately been deleted or signed out everywhere, so that a call needs no
// read to know. Any thread may call it.
class Restrictions final : public View {
 public:
  explicit Restrictions(int endings_remembered = kEndingsRemembered)
      : endings_remembered_(endings_remembered) {}

  void apply(const Changes& changes) override;

  [[nodiscard]] Restriction of(Id player) const;

  // The order of the latest sign-out or deletion. A device that is read after this shows them all.
  [[nodiscard]] std::int64_t last_ending() const;
  // Whether every one after that is still known here. If not, a token of then may have been ended.
  [[nodiscard]] bool remembers_all_after(std::int64_t ending) const;

 private:
  void forget_oldest_ending();

  int endings_remembered_;
  mutable std::shared_mutex mutex_;
  boost::unordered_flat_map<Id, Restriction> by_player_;
  std::set<std::pair<std::int64_t, Id>> endings_;
  std::int64_t last_forgotten_ = 0;
};

}  // namespace stonecutter::service
