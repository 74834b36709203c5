#include "service/catalogue/catalogue.h"

#include <algorithm>
#include <set>

#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"
#include "wire/game_names.h"

namespace stonecutter::service {

PlayableLevel playable(const LevelRecord& record, const wire::GameCodec& codec) {
  auto message = stored_message<v1::Level>(record.message);
  const int proved_version = message.rules_version();
  // A player is told which version will judge them.
  if (codec.game().version() > 0) message.set_rules_version(codec.game().version());
  return {{message.id(), message.difficulty(),
           value_of(codec.stored_puzzle_from(message), "a stored level is valid")},
          value_of(codec.try_from(message.solution()), "a stored level has a solution"),
          without_solution(message).SerializeAsString(),
          proved_version};
}

LevelRecord record_of(GameNumber game, const v1::Level& proved, LevelUse use) {
  return {{.game = game, .difficulty = proved.difficulty(), .use = use},
          proved.id(),
          proved.SerializeAsString(),
          use == LevelUse::kCatalogue ? Time() : Time::max()};
}

Refusal no_such_level(const char* field) {
  return {Reason::kNotFound, rules::Fault{field, "no level has this id"}};
}

Task<LevelRecord> level_with_id(LevelStore& store, std::string id, const char* field) {
  if (id.empty()) throw Refusal(Reason::kInvalidField, rules::Fault{field, "must be a level's id"});
  auto records = co_await store.levels_by_id({std::move(id)});
  if (records.empty()) throw no_such_level(field);
  co_return std::move(records[0]);
}

std::map<GameNumber, std::vector<LevelEntry>> catalogue_levels_in(const Changes& changes) {
  std::map<GameNumber, std::vector<LevelEntry>> by_game;
  for (const LevelEntry& entry : changes.levels) {
    if (entry.use == LevelUse::kCatalogue) by_game[entry.game].push_back(entry);
  }
  return by_game;
}

Catalogue::Catalogue(LevelStore& store, Feed& feed, const Games& games, std::uint64_t seed)
    : store_(&store), feed_(&feed), games_(&games), cache_(kLevelsCached), random_(seed) {}

std::optional<LevelNumber> Catalogue::deal(GameNumber game, rules::Window window,
                                           std::span<const LevelNumber> recent) {
  std::unique_lock lock(mutex_);
  const LevelIndex::Deal deal = indexes_[game].deal(window, recent, random_);
  lock.unlock();
  if (deal.running_low && on_shortage_) on_shortage_(game, window);
  return deal.level;
}

Task<std::shared_ptr<const PlayableLevel>> Catalogue::level(LevelNumber number) {
  if (auto cached = cache_.get(number)) co_return *cached;
  const auto records = co_await store_->levels({number});
  invariant(records.size() == 1, "no level is ever deleted");
  auto loaded = std::make_shared<const PlayableLevel>(
      playable(records[0], games_->reader_of(records[0].entry.game).codec()));
  cache_.put(number, loaded);
  co_return loaded;
}

Task<Catalogue::Listing> Catalogue::list(GameNumber game, rules::Window window, const Page& page) {
  std::unique_lock lock(mutex_);
  const auto positions = indexes_[game].list(window, page.start_or(0),
                                             static_cast<std::size_t>(page.items_to_fetch()));
  lock.unlock();

  std::vector<LevelNumber> numbers(positions.size());
  std::ranges::transform(positions, numbers.begin(), LevelIndex::number_at);
  std::vector<LevelRecord> records = co_await store_->levels(std::move(numbers));
  const auto position_of = [](const LevelRecord& own) {
    return LevelIndex::position_of(own.entry.difficulty, own.entry.number);
  };
  const auto size_of = [](const LevelRecord& own) { return own.message.size(); };
  Listing listing{{}, page.finish(records, position_of, size_of)};
  for (const LevelRecord& record : records)
    listing.levels.push_back(stored_message<v1::Level>(record.message));
  co_return listing;
}

std::vector<LevelEntry> Catalogue::entries(GameNumber game) const {
  std::unique_lock lock(mutex_);
  const auto positions = indexes_[game].list({}, 0, std::numeric_limits<std::size_t>::max());
  lock.unlock();
  std::vector<LevelEntry> entries(positions.size());
  std::ranges::transform(positions, entries.begin(), [&](LevelIndex::Position own) {
    return LevelEntry{LevelIndex::number_at(own), game, LevelIndex::difficulty_at(own)};
  });
  return entries;
}

bool Catalogue::has_level_in(GameNumber game, rules::Window window) const {
  const std::scoped_lock lock(mutex_);
  return !indexes_[game].list(window, 0, 1).empty();
}

LevelIndex::Stock Catalogue::stock(GameNumber game) const {
  const std::scoped_lock lock(mutex_);
  return indexes_[game].stock();
}

Task<std::vector<v1::Level>> Catalogue::only_new(std::vector<v1::Level> levels) {
  std::vector<std::string> ids(levels.size());
  std::ranges::transform(levels, ids.begin(), &v1::Level::id);
  std::set<std::string> taken;
  for (const LevelRecord& record : co_await store_->levels_by_id(std::move(ids)))
    taken.insert(record.id);
  std::erase_if(levels, [&](const v1::Level& level) { return !taken.insert(level.id()).second; });
  co_return levels;
}

Task<bool> Catalogue::add(const std::vector<v1::Level>& levels, LevelUse use, Time imported) {
  std::vector<Write> writes;
  writes.reserve(levels.size());
  for (const v1::Level& level : levels) {
    LevelRecord record = record_of(games_->number_of(wire::game_name_of(level)), level, use);
    record.imported = imported;
    writes.emplace_back(AddLevel{std::move(record)});
  }
  return feed_->commit(std::move(writes));
}

void Catalogue::apply(const Changes& changes) {
  if (changes.levels.empty()) return;
  const auto by_game = catalogue_levels_in(changes);
  const std::scoped_lock lock(mutex_);
  for (const auto& [game, entries] : by_game) indexes_[game].apply(entries);
}

}  // namespace stonecutter::service
