#include "service/catalogue/daily_sets.h"

#include <algorithm>

#include <boost/asio/this_coro.hpp>

#include "service/limits.h"
#include "service/support/refusal.h"

namespace stonecutter::service {
namespace {

// With five tries and no assist, the top of this is already out of most players' reach.
constexpr FreshLevels::Order kOrder{"daily challenge", rules::kDailyFormat.levels, {0, 699}};

std::int64_t key_of_set(GameNumber game, Day day) {
  return BoardId{{day, BoardKind::kDaily}, game}.number();
}

std::vector<Write> writes_of_set(GameNumber game, Day day, std::vector<LevelRecord> records) {
  std::vector<Write> writes;
  for (LevelRecord& record : records) {
    record.entry.use = LevelUse::kDaily;
    record.secret_until = evidence::end_of(day);
    record.place = static_cast<int>(writes.size());
    if (record.entry.number == 0) {
      writes.emplace_back(AddLevel{std::move(record)});
    } else {
      writes.emplace_back(
          TakeLevelForDay{record.entry.number, game, record.secret_until, record.place});
    }
  }
  return writes;
}

}  // namespace

DailySets::DailySets(LevelStore& store, Feed& feed, const Games& games, FreshLevels& fresh)
    : store_(&store), feed_(&feed), games_(&games), fresh_(&fresh), cache_(kDailySetsCached) {}

Task<std::vector<LevelNumber>> DailySets::levels(GameNumber game, Day day) {
  if (auto cached = cache_.get(key_of_set(game, day))) co_return *cached;
  co_return co_await loads_by_game_.run(static_cast<std::uint64_t>(game),
                                        load(games_->require(game), day));
}

Task<std::vector<LevelNumber>> DailySets::load(const HostedGame& game, Day day) {
  const std::int64_t key = key_of_set(game.number, day);
  if (auto cached = cache_.get(key)) co_return *cached;
  std::vector<LevelNumber> numbers =
      co_await find_or_make(game, day, FreshLevels::Urgency::kForPlayer);
  cache_.put(key, numbers);
  if (game.tools->draft) {
    spawn(co_await boost::asio::this_coro::executor, make_ahead(game, day + std::chrono::days(1)));
  }
  co_return numbers;
}

Task<> DailySets::make_ahead(const HostedGame& game, Day day) {
  try {
    co_await find_or_make(game, day, FreshLevels::Urgency::kAhead);
  } catch (const Refusal& refusal) {
    if (refusal.reason() != Reason::kShuttingDown) throw;
  }
}

// If two make a set at once, one commit fails and both read the other's.
Task<std::vector<LevelNumber>> DailySets::find_or_make(const HostedGame& game, Day day,
                                                       FreshLevels::Urgency urgency) {
  auto records = co_await store_->levels_of_day(game.number, day);
  for (int round = 0; records.empty(); ++round) {
    if (round == kMostRounds) throw contended();
    FreshLevels::Set set = co_await fresh_->find(game, kOrder, urgency);
    co_await feed_->commit(writes_of_set(game.number, day, std::move(set.records)));
    records = co_await store_->levels_of_day(game.number, day);
  }
  std::vector<LevelNumber> numbers(records.size());
  std::ranges::transform(records, numbers.begin(),
                         [](const LevelRecord& record) { return record.entry.number; });
  co_return numbers;
}

}  // namespace stonecutter::service
