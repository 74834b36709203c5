#include "service/catalogue/catalogue.h"

#include <algorithm>

#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"

namespace stonecutter::service {

constexpr std::size_t kLevelsCached = 100'000;

LevelRecord record_of(const v1::Level& proved, LevelUse use) {
  return {{.game = game_of(proved), .difficulty = proved.difficulty(), .use = use},
          proved.id(),
          proved.SerializeAsString(),
          use == LevelUse::kCatalogue ? Time() : Time::max()};
}

Catalogue::Catalogue(Store& store, Feed& feed, std::uint64_t seed)
    : store_(&store), feed_(&feed), cache_(kLevelsCached), random_(seed) {}

std::optional<LevelNumber> Catalogue::deal(rules::Game game, rules::Window window,
                                           std::span<const LevelNumber> recent) {
  std::unique_lock lock(mutex_);
  const LevelIndex::Deal deal = indexes_[rules::index_of(game)].deal(window, recent, random_);
  lock.unlock();
  if (deal.running_low && on_shortage_) on_shortage_(game, window);
  return deal.level;
}

Task<std::shared_ptr<const PlayableLevel>> Catalogue::level(LevelNumber number) {
  if (auto cached = cache_.get(number)) co_return *cached;
  const auto records = co_await store_->levels({number});
  const auto message = stored_message<v1::Level>(records.at(0).message);
  auto loaded = std::make_shared<const PlayableLevel>(
      PlayableLevel{{message.id(), message.difficulty(), wire::puzzle_from(message).value()},
                    wire::try_from(message.solution()).value(),
                    without_solution(message).SerializeAsString()});
  cache_.put(number, loaded);
  co_return loaded;
}

Task<Catalogue::Listing> Catalogue::list(rules::Game game, rules::Window window, const Page& page) {
  std::unique_lock lock(mutex_);
  auto positions = indexes_[rules::index_of(game)].list(
      window, page.start_or(0), static_cast<std::size_t>(page.items_to_fetch()));
  lock.unlock();
  Listing listing{{}, page.finish(positions, std::identity())};
  std::vector<LevelNumber> numbers(positions.size());
  std::ranges::transform(positions, numbers.begin(), LevelIndex::number_at);
  for (const LevelRecord& record : co_await store_->levels(std::move(numbers))) {
    listing.levels.push_back(stored_message<v1::Level>(record.message));
  }
  co_return listing;
}

LevelIndex::Stock Catalogue::stock(rules::Game game) const {
  const std::scoped_lock lock(mutex_);
  return indexes_[rules::index_of(game)].stock();
}

Task<bool> Catalogue::add(const std::vector<v1::Level>& levels, LevelUse use) {
  std::vector<Write> writes;
  writes.reserve(levels.size());
  for (const v1::Level& level : levels) writes.emplace_back(AddLevel{record_of(level, use)});
  return feed_->commit(std::move(writes));
}

Task<> Catalogue::set_retired(const std::vector<LevelNumber>& numbers, bool retired) {
  std::vector<Write> writes;
  writes.reserve(numbers.size());
  for (const LevelNumber number : numbers) writes.emplace_back(SetRetired{number, retired});
  co_await feed_->commit(std::move(writes));
}

void Catalogue::apply(const Changes& changes) {
  if (changes.levels.empty()) return;
  std::array<std::vector<LevelEntry>, rules::kGames.size()> by_game;
  for (const LevelEntry& entry : changes.levels) {
    if (entry.use == LevelUse::kCatalogue) by_game.at(rules::index_of(entry.game)).push_back(entry);
  }
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < indexes_.size(); ++i) {
    if (!by_game[i].empty()) indexes_[i].apply(by_game[i]);
  }
}

}  // namespace stonecutter::service
