#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "evidence/chain.h"
#include "service/api/page.h"
#include "service/catalogue/level_index.h"
#include "service/support/cache.h"
#include "service/support/refusal.h"
#include "service/views/games.h"
#include "stonecutter/v1/level.pb.h"

namespace stonecutter::service {

// A stored level, ready to be played.
struct PlayableLevel {
  evidence::DealtLevel dealt;
  rules::Try solution;
  // A binary v1.Level, without its solution. It goes into a move's reply as it is.
  std::string public_message;
  int proved_version = 0;  // Of the rules that it was stored under, which it outlasts.
};

PlayableLevel playable(const LevelRecord& record, const wire::GameCodec& codec);

LevelRecord record_of(GameNumber game, const v1::Level& proved, LevelUse use);

Refusal no_such_level(const char* field);
// Secret or not. Throws a Refusal that names the request's field if there is none.
Task<LevelRecord> level_with_id(LevelStore& store, std::string id, const char* field);

std::map<GameNumber, std::vector<LevelEntry>> catalogue_levels_in(const Changes& changes);

// The levels of every game: an index in memory that follows the store, and a cache of the levels
// in play. Any thread may call it.
class Catalogue final : public View {
 public:
  // Told, on the dealing thread, of a window that is running out of fresh levels.
  using ShortageListener = std::function<void(GameNumber, rules::Window)>;

  struct Listing {
    std::vector<v1::Level> levels;  // With their solutions.
    std::string next_page_token;
  };

  Catalogue(LevelStore& store, Feed& feed, const Games& games, std::uint64_t seed);

  // Call this before anything else.
  void on_shortage(ShortageListener listener) { on_shortage_ = std::move(listener); }

  void apply(const Changes& changes) override;

  // Nothing if the game has no level to deal.
  std::optional<LevelNumber> deal(GameNumber game, rules::Window window,
                                  std::span<const LevelNumber> recent);

  Task<std::shared_ptr<const PlayableLevel>> level(LevelNumber number);
  Task<Listing> list(GameNumber game, rules::Window window, const Page& page);
  // Those being dealt.
  [[nodiscard]] std::vector<LevelEntry> entries(GameNumber game) const;
  [[nodiscard]] bool has_level_in(GameNumber game, rules::Window window) const;
  [[nodiscard]] LevelIndex::Stock stock(GameNumber game) const;

  // Without those that are stored already, or given twice.
  Task<std::vector<v1::Level>> only_new(std::vector<v1::Level> levels);
  // Adds proved levels, all or none. False if one is there already.
  Task<bool> add(const std::vector<v1::Level>& levels, LevelUse use = LevelUse::kCatalogue,
                 Time imported = {});

 private:
  LevelStore* store_;
  Feed* feed_;
  const Games* games_;
  ShortageListener on_shortage_;
  Cache<LevelNumber, std::shared_ptr<const PlayableLevel>> cache_;

  mutable std::mutex mutex_;
  mutable std::map<GameNumber, LevelIndex> indexes_;
  levels::Random random_;
};

}  // namespace stonecutter::service
