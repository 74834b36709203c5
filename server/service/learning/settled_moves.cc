#include "service/learning/settled_moves.h"

#include <algorithm>

#include "service/limits.h"
#include "service/support/async_event.h"

namespace stonecutter::service {

constexpr std::chrono::milliseconds kFirstLookAtCommits{2};

Task<SettledMoves> settled_moves(MoveLogStore& store) {
  MovesInFlight awaited = co_await store.moves_in_flight();
  // The pauses so far add up to the next one.
  for (auto pause = kFirstLookAtCommits;
       !awaited.transactions.empty() && pause <= kLongestWaitForCommits; pause *= 2) {
    co_await AsyncEvent().wait(pause);
    const std::vector<std::string> open = (co_await store.moves_in_flight()).transactions;
    std::erase_if(awaited.transactions,
                  [&](const std::string& own) { return std::ranges::count(open, own) == 0; });
  }
  co_return SettledMoves{awaited.last_committed, awaited.transactions.empty()};
}

}  // namespace stonecutter::service
