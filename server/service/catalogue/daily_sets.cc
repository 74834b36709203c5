#include "service/catalogue/daily_sets.h"

#include <algorithm>

#include <boost/asio/this_coro.hpp>
#include <fmt/format.h>

#include "levels/generate.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"
#include "service/support/refusal.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {
namespace {

// With five tries and no assist, the top of this is already out of most players' reach.
constexpr rules::Window kRange{0, 699};
constexpr auto kLevelsInADay = static_cast<std::size_t>(rules::kDailyFormat.levels);
// A small game may have few easy levels that are not in its catalogue, so later rounds aim higher.
constexpr int kMostRoundsOfDrafts = 10;
constexpr int kHarderEachRound = 50;

int difficulty_at(std::size_t place) {
  return static_cast<int>(((2 * place) + 1) * (kRange.highest + 1) / (2 * kLevelsInADay));
}

std::vector<levels::ProvedLevel> spread_over_the_range(const HostedGame& game, std::size_t count) {
  return levels::generate({game.tools, count, kRange, secret_seed(), 1})
      .value_or(std::vector<levels::ProvedLevel>());
}

// A program's drafts may take seconds each, and miss part of the range, so any that comes will do.
std::vector<levels::ProvedLevel> one_draft_each(const HostedGame& game, std::size_t count,
                                                int round) {
  std::vector<levels::ProvedLevel> made;
  for (std::size_t place = 0; place < count; ++place) {
    const int aim =
        std::min(rules::kMaxDifficulty, difficulty_at(place) + (round * kHarderEachRound));
    if (auto level = levels::generate_one(
            *game.tools, aim, [](int) { return true; }, levels::Random(secret_seed())))
      made.push_back(std::move(*level));
  }
  return made;
}

std::vector<Write> writes_of_set(const HostedGame& game, Day day,
                                 const std::vector<v1::Level>& made,
                                 const std::vector<RaceReserve::Hold>& drawn) {
  std::vector<LevelRecord> records;
  records.reserve(kLevelsInADay);
  for (const v1::Level& level : made)
    records.push_back(record_of(game.number, level, LevelUse::kDaily));
  for (const RaceReserve::Hold& entry : drawn) records.push_back({*entry});
  std::ranges::sort(records, {}, [](const auto& own) { return own.entry.difficulty; });

  std::vector<Write> writes;
  for (LevelRecord& record : records) {
    record.secret_until = evidence::end_of(day);
    record.place = static_cast<int>(writes.size());
    if (record.entry.number == 0) {
      writes.emplace_back(AddLevel{std::move(record)});
    } else {
      writes.emplace_back(
          TakeLevelForDay{record.entry.number, game.number, record.secret_until, record.place});
    }
  }
  return writes;
}

}  // namespace

DailySets::DailySets(LevelStore& store, Feed& feed, const Games& games, Catalogue& catalogue,
                     RaceReserve& reserve)
    : store_(&store),
      feed_(&feed),
      games_(&games),
      catalogue_(&catalogue),
      reserve_(&reserve),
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
    numbers = co_await find_or_make(hosted, day, maker.urgent);
  } catch (const Refusal&) {
    maker.failure = std::current_exception();
    maker.failed_game = game;
    ++maker.failures;
    throw;
  }
  cache_.put(key, numbers);
  if (hosted.tools->draft) {
    spawn(co_await boost::asio::this_coro::executor,
          make_ahead(hosted, day + std::chrono::days(1), maker.background));
  }
  co_return numbers;
}

void DailySets::stop() {
  for (const auto& group : makers_.groups()) group->state.background.abandon();
}

Task<> DailySets::make_ahead(const HostedGame& game, Day day, WorkerPool& worker) {
  try {
    co_await find_or_make(game, day, worker);
  } catch (const Refusal& refusal) {
    if (refusal.reason() != Reason::kShuttingDown) throw;
  }
}

// If two make a set at once, one commit fails and both read the other's.
Task<std::vector<LevelNumber>> DailySets::find_or_make(const HostedGame& game, Day day,
                                                       WorkerPool& worker) {
  auto records = co_await store_->levels_of_day(game.number, day);
  for (int round = 0; records.empty(); ++round) {
    if (round == kMostRounds) throw contended();
    const std::vector<v1::Level> made = co_await generate_unseen(game, worker);
    const std::vector<RaceReserve::Hold> drawn = draw_the_rest(game, made.size());
    co_await feed_->commit(writes_of_set(game, day, made, drawn));
    records = co_await store_->levels_of_day(game.number, day);
  }
  std::vector<LevelNumber> numbers(records.size());
  std::ranges::transform(records, numbers.begin(),
                         [](const LevelRecord& record) { return record.entry.number; });
  co_return numbers;
}

Task<std::vector<v1::Level>> DailySets::generate_unseen(const HostedGame& game,
                                                        WorkerPool& worker) {
  std::vector<v1::Level> made;
  try {
    for (int round = 0;
         game.tools->draft && round < kMostRoundsOfDrafts && made.size() < kLevelsInADay; ++round) {
      const std::size_t count = kLevelsInADay - made.size();
      const auto more = co_await worker.run([&game, count, round] {
        return game.has_program() ? one_draft_each(game, count, round)
                                  : spread_over_the_range(game, count);
      });
      for (const levels::ProvedLevel& level : more) made.push_back(to_message(game, level));
      made = co_await catalogue_->only_new(made);
    }
  } catch (const rules::GameFailure& failure) {
    if (!failure.is_caused_by_the_question()) throw Refusal(failure);
    telemetry::log_warning(std::string("a day's levels were not all made: ") + failure.what());
  }
  co_return made;
}

std::vector<RaceReserve::Hold> DailySets::draw_the_rest(const HostedGame& game, std::size_t made) {
  std::vector<RaceReserve::Hold> drawn;
  for (std::size_t place = made; place < kLevelsInADay; ++place) {
    drawn.push_back(reserve_->draw_near(game.number, difficulty_at(place), rules::kMaxDifficulty));
    if (drawn.back()) continue;
    telemetry::count_reserve_shortage(game.name());
    throw Refusal(
        Reason::kCatalogueEmpty,
        fmt::format("there is no daily challenge: {}, and its reserve has {} of the {} levels "
                    "needed; add some with catalogue import --reserve",
                    game.tools->draft ? "the game " + game.name() + " made too few new levels"
                                      : game.tools->cannot("generate levels"),
                    drawn.size() - 1, kLevelsInADay - made));
  }
  return drawn;
}

}  // namespace stonecutter::service
