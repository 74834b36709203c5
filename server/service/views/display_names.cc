#include "service/views/display_names.h"

namespace stonecutter::service {

constexpr std::size_t kNamesCached = 100'000;

DisplayNames::DisplayNames(Store& store) : store_(&store), cache_(kNamesCached) {}

void DisplayNames::apply(const Changes& changes) {
  for (const Restriction& changed : changes.players) cache_.reset(changed.player);
}

Task<std::vector<std::string>> DisplayNames::of(std::vector<Id> players) {
  const std::int64_t read = ++reads_;
  std::vector<std::string> names(players.size());
  std::vector<Id> missing;
  for (std::size_t i = 0; i < players.size(); ++i) {
    cache_.update(players[i], [&](Known& known) {
      if (known.name) {
        names[i] = *known.name;
      } else {
        known.awaited_read = read;
        missing.push_back(players[i]);
      }
    });
  }
  if (missing.empty()) co_return names;
  for (const PlayerRecord& found : co_await store_->players(std::move(missing))) {
    cache_.update(found.id, [&](Known& known) {
      if (known.awaited_read == read) known.name = found.display_name;
    });
    for (std::size_t i = 0; i < players.size(); ++i) {
      if (players[i] == found.id) names[i] = found.display_name;
    }
  }
  co_return names;
}

}  // namespace stonecutter::service
