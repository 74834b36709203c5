#include "service/catalogue/daily_sets.h"

#include <algorithm>

#include <boost/asio/this_coro.hpp>

#include "service/limits.h"
#include "service/support/refusal.h"

namespace stonecutter::service {
namespace {

// With five tries and no assist, the top of this is already out of most players' reach.
constexpr FreshLevels::Order kOrder{"daily challenge", rules::kDailyFormat.levels, {0, 699}};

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
    : store_(&store),
      feed_(&feed),
      games_(&games),
      fresh_(&fresh),
      cache_(kDailySetsCached),
      makers_(games) {}

Task<std::vector<LevelNumber>> DailySets::levels(GameNumber game, Day day) {
  const std::int64_t key = BoardId{{day, BoardKind::kDaily}, game}.number();
  if (auto cached = cache_.get(key)) co_return *cached;
  const HostedGame& hosted = games_->require(game);
  Maker& maker = makers_.of(hosted);
  const int failures_before = maker.failures;
  const auto lock = co_await maker.one_at_a_time.lock();
  if (auto cached = cache_.get(key)) co_return *cached;
  if (maker.failures != failures_before && maker.failed_game == game)
    std::rethrow_exception(maker.failure);

  std::vector<LevelNumber> numbers;
  try {
    numbers = co_await find_or_make(hosted, day, FreshLevels::Urgency::kForPlayer);
  } catch (const Refusal&) {
    maker.failure = std::current_exception();
    maker.failed_game = game;
    ++maker.failures;
    throw;
  }
  cache_.put(key, numbers);
  if (hosted.tools->draft) {
    spawn(co_await boost::asio::this_coro::executor,
          make_ahead(hosted, day + std::chrono::days(1)));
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
