#include "service/catalogue/fresh_levels.h"

#include <algorithm>

#include <fmt/format.h>

#include "levels/generate.h"
#include "service/catalogue/level_messages.h"
#include "service/support/refusal.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {
namespace {

// In a row, with no new level to show for them.
constexpr std::size_t kMostDraftsInVain = 100;
// A small game may have few easy levels that are not in its catalogue, so later rounds aim higher.
constexpr int kHarderEachRound = 50;

int width_of(rules::Window window) { return window.highest - window.lowest + 1; }

int difficulty_at(const FreshLevels::Order& order, std::size_t place) {
  return order.spread.lowest + (static_cast<int>((2 * place) + 1) * width_of(order.spread) /
                                static_cast<int>(2 * order.count));
}

// A program's drafts may take seconds each, and miss part of the range, so any that is allowed will
// do.
std::vector<levels::ProvedLevel> one_draft_each(const HostedGame& game,
                                                const FreshLevels::Order& order, std::size_t count,
                                                int round) {
  const rules::Window allowed = order.allowed;
  const auto is_allowed = [&](int difficulty) { return allowed.holds(difficulty); };
  std::vector<levels::ProvedLevel> made;
  for (std::size_t place = 0; place < count; ++place) {
    const int rise = difficulty_at(order, place) - allowed.lowest + (round * kHarderEachRound);
    auto level = levels::generate_one(*game.tools, allowed.lowest + (rise % width_of(allowed)),
                                      is_allowed, levels::Random(secret_seed()));
    if (level && is_allowed(level->rating.difficulty)) made.push_back(std::move(*level));
  }
  return made;
}

}  // namespace

Task<FreshLevels::Set> FreshLevels::find(const HostedGame& game, Order order, Urgency urgency) {
  Maker& maker = makers_.of(game);
  Set set;
  for (const v1::Level& level : co_await generate_unseen(
           game, order, urgency == Urgency::kAwaited ? maker.awaited : maker.ahead))
    set.records.push_back(record_of(game.number, level, LevelUse::kFresh));
  draw_the_rest(game, order, set);
  std::ranges::sort(set.records, {}, [](const LevelRecord& own) { return own.entry.difficulty; });
  co_return set;
}

void FreshLevels::stop() {
  for (const auto& group : makers_.groups()) group->state.ahead.abandon();
}

Task<std::vector<v1::Level>> FreshLevels::generate_unseen(const HostedGame& game, Order order,
                                                          WorkerPool& worker) {
  std::vector<v1::Level> made;
  try {
    std::size_t in_vain = 0;
    for (int round = 0;
         game.tools->draft && in_vain < kMostDraftsInVain && made.size() < order.count; ++round) {
      const std::size_t count = order.count - made.size();
      const auto more = co_await worker.run([&game, order, count, round] {
        return game.has_program()
                   ? one_draft_each(game, order, count, round)
                   : levels::generate({game.tools, count, order.spread, secret_seed(), 1});
      });
      if (!more) break;
      for (const levels::ProvedLevel& level : *more) made.push_back(to_message(game, level));
      made = co_await catalogue_->only_new(made);
      in_vain = order.count - made.size() < count ? 0 : in_vain + count;
    }
  } catch (const rules::GameFailure& failure) {
    if (!failure.is_caused_by_the_question()) throw Refusal(failure);
    telemetry::log_warning(
        fmt::format("the levels of a {} were not all made: {}", order.purpose, failure.what()));
  }
  co_return made;
}

void FreshLevels::draw_the_rest(const HostedGame& game, const Order& order, Set& set) {
  const std::size_t needed = order.count - set.records.size();
  while (set.records.size() < order.count) {
    RaceReserve::Hold drawn =
        reserve_->draw_near(game.number, difficulty_at(order, set.records.size()),
                            rules::kMaxDifficulty, RaceReserve::Depth::kAll, order.allowed);
    if (!drawn) break;
    set.records.push_back({*drawn});
    set.held.push_back(std::move(drawn));
  }
  if (set.held.size() == needed) return;
  telemetry::count_reserve_shortage(game.name());
  const std::string range =
      order.allowed == rules::Window()
          ? ""
          : fmt::format(" of difficulty {} to {}", order.allowed.lowest, order.allowed.highest);
  throw Refusal(
      Reason::kCatalogueEmpty,
      fmt::format("there is no {}: {}, and its reserve has {} of the {} levels{} needed; add some "
                  "with catalogue import --reserve",
                  order.purpose,
                  game.tools->draft ? "the game " + game.name() + " made too few new levels"
                                    : game.tools->cannot("generate levels"),
                  set.held.size(), needed, range));
}

}  // namespace stonecutter::service
