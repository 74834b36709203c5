#pragma once

#include <functional>
#include <map>
#include <memory>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "service/views/feed.h"
#include "service/views/mode_terms.h"

namespace stonecutter::service {

// Every playlist that there has been. Any thread may call it.
class Playlists final : public View {
 public:
  using Shared = std::shared_ptr<const Playlist>;

  explicit Playlists(ModeDefaults defaults) : defaults_(defaults) {}

  void apply(const Changes& changes) override;

  // Null if there is none.
  [[nodiscard]] Shared find(GameNumber game, std::string_view name) const;
  // For a number that the store has given. Throws a Refusal if the feed has yet to bring it.
  [[nodiscard]] Shared get(PlaylistNumber number) const;
  [[nodiscard]] ModeTerms terms_of(ModeId mode) const;

  // Oldest first.
  [[nodiscard]] std::vector<Shared> not_ended(Time now) const;
  // Down from the number `latest`.
  [[nodiscard]] std::vector<Shared> ended(std::optional<GameNumber> game, PlaylistNumber latest,
                                          int limit, Time now) const;
  [[nodiscard]] std::size_t size() const;

  // The one check of whether a level, and so any move on it, may be shown to anyone.
  [[nodiscard]] bool is_public(const LevelRecord& level, Time now) const;

 private:
  using ByNumber = std::map<PlaylistNumber, Shared, std::greater<>>;

  struct OfGame {
    ByNumber by_number;
    std::map<std::string, Shared, std::less<>> by_name;
  };

  ModeDefaults defaults_;

  mutable std::shared_mutex mutex_;
  ByNumber by_number_;
  std::map<GameNumber, OfGame> by_game_;
  // Of those that are not closed, so that no call has to pass over the ones that have ended.
  std::map<std::pair<Time, PlaylistNumber>, Shared> by_end_;
};

// Throws a Refusal unless this machine can tell the playlist's times.
void require_zone(const Playlist& playlist);

}  // namespace stonecutter::service
