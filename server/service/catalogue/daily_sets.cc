#include "service/catalogue/daily_sets.h"

#include "levels/generate.h"
#include "service/catalogue/catalogue.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"
#include "service/support/refusal.h"

namespace stonecutter::service {
namespace {

// With five tries and no assist, the top of this is already out of most players' reach.
constexpr rules::Window kRange{0, 699};

std::vector<Write> new_set(const HostedGame& game, Day day) {
  const auto made =
      levels::generate({game.tools, rules::kDailyFormat.levels, kRange, secret_seed(), 1});
  if (!made) throw Refusal(Reason::kCatalogueEmpty, "there is no daily challenge: " + made.error());
  std::vector<Write> writes;
  for (const levels::ProvedLevel& level : *made) {
    LevelRecord record = record_of(game.number, to_message(game, level), LevelUse::kDaily);
    record.secret_until = evidence::end_of(day);
    record.place = static_cast<int>(writes.size());
    writes.emplace_back(AddLevel{std::move(record)});
  }
  return writes;
}

}  // namespace

DailySets::DailySets(LevelStore& store, Feed& feed, const Games& games)
    : store_(&store),
      feed_(&feed),
      games_(&games),
      cache_(kDailySetsCached),
      urgent_(1, 1, WorkerPool::Priority::kNormal),
      background_(1, kDailySetsCached, WorkerPool::Priority::kLowest) {}

Task<std::vector<LevelNumber>> DailySets::levels(GameNumber game, Day day) {
  const BoardId board{{day, BoardKind::kDaily}, game};
  if (auto cached = cache_.get(board.number())) co_return *cached;
  const auto lock = co_await one_at_a_time_.lock();
  if (auto cached = cache_.get(board.number())) co_return *cached;
  const auto numbers = co_await find_or_make(board, urgent_);
  cache_.put(board.number(), numbers);
  spawn(
      co_await boost::asio::this_coro::executor,
      ignoring_result(find_or_make({{day + std::chrono::days(1), board.kind}, game}, background_)));
  co_return numbers;
}

// If two make a set at once, one commit fails and both read the other's.
Task<std::vector<LevelNumber>> DailySets::find_or_make(BoardId board, WorkerPool& worker) {
  auto records = co_await store_->levels_of_day(board.game, board.start);
  while (records.empty()) {
    co_await feed_->commit(
        co_await worker.run([&] { return new_set(games_->require(board.game), board.start); }));
    records = co_await store_->levels_of_day(board.game, board.start);
  }
  std::vector<LevelNumber> numbers(records.size());
  std::ranges::transform(records, numbers.begin(),
                         [](const LevelRecord& record) { return record.entry.number; });
  co_return numbers;
}

}  // namespace stonecutter::service
