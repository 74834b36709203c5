#include "service/views/display_names.h"

#include "service/limits.h"

namespace stonecutter::service {

DisplayNames::DisplayNames(PlayerStore& store) : store_(&store), cache_(kNamesCached) {}

void DisplayNames::apply(const Changes& changes) {
  if (changes.is_snapshot) return cache_.clear();
  for (const Restriction& changed : changes.players) cache_.reset(changed.player);
}

Task<std::vector<std::string>> DisplayNames::of(std::vector<Id> players) {
  std::vector<std::string> names(players.size());
  std::vector<Id> missing;
  std::vector<std::int64_t> tickets(players.size());
  for (std::size_t i = 0; i < players.size(); ++i) {
    cache_.update(players[i], [&](Known& known) {
      if (known.name) {
        names[i] = *known.name;
      } else {
        if (known.ticket == 0) known.ticket = ++last_ticket_;
        tickets[i] = known.ticket;
        missing.push_back(players[i]);
      }
    });
  }
  if (missing.empty()) co_return names;
  for (const PlayerRecord& found : co_await store_->players(std::move(missing))) {
    for (std::size_t i = 0; i < players.size(); ++i) {
      if (players[i] != found.id || tickets[i] == 0) continue;
      names[i] = found.display_name;
      cache_.update(found.id, [&](Known& known) {
        if (known.ticket == tickets[i]) known.name = found.display_name;
      });
    }
  }
  co_return names;
}

}  // namespace stonecutter::service
