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
// A small game may have few easy levels that are not in its catalogue, so later jobs aim higher.
constexpr int kHarderEachSetback = 50;
// Other sets get a turn in between.
constexpr std::size_t kLevelsInAJob = 10;

int width_of(rules::Window window) { return window.highest - window.lowest + 1; }

// Of the spread, for `count` places of the list from `first`.
rules::Window part_for(const FreshLevels::Order& order, std::size_t first, std::size_t count) {
  const auto edge = [&](std::size_t place) {
    return order.spread.lowest +
           (static_cast<int>(place) * width_of(order.spread) / static_cast<int>(order.count));
  };
  return {edge(first), std::max(edge(first), edge(first + count) - 1)};
}

int difficulty_at(const FreshLevels::Order& order, std::size_t place) {
  const rules::Window part = part_for(order, place, 1);
  return part.lowest + (width_of(part) / 2);
}

// One piece of work for a thread.
struct Job {
  FreshLevels::Order order;
  std::size_t first;
  std::size_t count;
  int setbacks;  // Earlier jobs that fell short.
};

// A program's drafts may take seconds each, and miss part of the range, so any that is allowed will
// do.
std::vector<levels::ProvedLevel> one_draft_each(const HostedGame& game, const Job& job) {
  const rules::Window allowed = job.order.allowed;
  const auto is_allowed = [&](int difficulty) { return allowed.holds(difficulty); };
  std::vector<levels::ProvedLevel> made;
  for (std::size_t place = job.first; place < job.first + job.count; ++place) {
    const int rise =
        difficulty_at(job.order, place) - allowed.lowest + (job.setbacks * kHarderEachSetback);
    auto level = levels::generate_one(*game.tools, allowed.lowest + (rise % width_of(allowed)),
                                      is_allowed, levels::Random(secret_seed()));
    if (level && is_allowed(level->rating.difficulty)) made.push_back(std::move(*level));
  }
  return made;
}

// An error if the game makes too few in all of the spread.
tl::expected<std::vector<levels::ProvedLevel>, std::string> make_levels(const HostedGame& game,
                                                                        const Job& job) {
  if (game.has_program()) return one_draft_each(game, job);
  const rules::Window part = part_for(job.order, job.first, job.count);
  auto made = levels::generate({game.tools, job.count, part, secret_seed(), 1});
  if (made || part == job.order.spread) return made;
  return levels::generate({game.tools, job.count, job.order.spread, secret_seed(), 1});
}

}  // namespace

Task<FreshLevels::Set> FreshLevels::find(const HostedGame& game, Order order, Urgency urgency) {
  Set set;
  for (const v1::Level& level : co_await generate_unseen(game, order, urgency))
    set.records.push_back(record_of(game.number, level, LevelUse::kFresh));
  draw_the_rest(game, order, set);
  std::ranges::sort(set.records, {}, [](const LevelRecord& own) { return own.entry.difficulty; });
  co_return set;
}

void FreshLevels::stop() {
  for (const auto& group : makers_.groups()) {
    group->state.ahead.abandon();
    group->state.for_operator.abandon();
  }
}

Task<std::vector<v1::Level>> FreshLevels::generate_unseen(const HostedGame& game, Order order,
                                                          Urgency urgency) {
  const auto deadline = std::chrono::steady_clock::now() + kLongestOperatorsWait;
  std::vector<v1::Level> made;
  std::size_t in_vain = 0;
  try {
    for (int setbacks = 0;
         game.tools->draft && in_vain < kMostDraftsInVain && made.size() < order.count;) {
      // What an operator asks for once is made again in every period. A program has limits of its
      // own.
      if (urgency == Urgency::kForOperator && !game.has_program() &&
          std::chrono::steady_clock::now() > deadline) {
        throw Refusal(
            Reason::kCatalogueEmpty,
            fmt::format(
                "only {} of the {} levels were made in {} s; ask for fewer, or for easier ones",
                made.size(), order.count, kLongestOperatorsWait.count()));
      }
      const Job job{order, made.size(), std::min(kLevelsInAJob, order.count - made.size()),
                    setbacks};
      const auto more = co_await makers_.of(game).worker(urgency).run(
          [&game, job] { return make_levels(game, job); });
      if (!more) break;
      for (const levels::ProvedLevel& level : *more) made.push_back(to_message(game, level));
      made = co_await catalogue_->only_new(made);
      in_vain = made.size() > job.first ? 0 : in_vain + job.count;
      if (made.size() < job.first + job.count) ++setbacks;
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
