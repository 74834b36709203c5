#include "service/catalogue/background_generator.h"

#include <algorithm>

#include "levels/generate.h"
#include "service/catalogue/level_messages.h"
#include "service/support/invariant.h"
#include "telemetry/log.h"

namespace stonecutter::service {
namespace {

constexpr std::size_t kOpeningLevels = 30;
// Enough to share one commit, and few enough to turn to a new demand within a moment.
constexpr int kAttemptsPerBatch = 24;
constexpr std::chrono::seconds kLongestRest{5};

}  // namespace

BackgroundGenerator::BackgroundGenerator(const StoreUpkeep& store, const Games& games,
                                         Catalogue& catalogue, const RaceReserve& reserve,
                                         const StockTargets& targets, std::uint64_t seed)
    : store_(&store),
      games_(&games),
      catalogue_(&catalogue),
      reserve_(&reserve),
      targets_(targets),
      random_(seed),
      worker_(1, 1, WorkerPool::Priority::kLowest) {}

Task<> BackgroundGenerator::start() {
  constexpr rules::Window kEasiest{0, rules::window_after(0).highest - 1};
  for (const HostedGame& game : games_->hosted()) {
    if (!game.tools->draft) continue;
    plans_.try_emplace(game.number, targets_);
    const BandCounts stock = catalogue_->stock(game.number).bands;
    if (std::ranges::any_of(std::span(stock).first(band_of(kEasiest.highest) + 1), std::identity()))
      continue;
    // Nothing is being served yet, so this may hold up the thread, at its usual priority.
    const auto made = levels::generate({game.tools, kOpeningLevels, kEasiest, random_.bits()});
    if (!made) {
      telemetry::log_error(game.name() + " has no easy levels: " + made.error());
      continue;
    }
    std::vector<v1::Level> messages;
    for (const levels::ProvedLevel& level : *made) messages.push_back(to_message(game, level));
    co_await catalogue_->add(messages);
  }
}

Task<> BackgroundGenerator::run() {
  while (!stopping_) {
    bool busy = false;
    try {
      for (const HostedGame& game : games_->hosted()) {
        if (!store_->is_leader() || !game.tools->draft) continue;
        busy = co_await stock_catalogue(game) || busy;
        busy = co_await stock_reserve(game) || busy;
      }
    } catch (const std::exception& error) {
      telemetry::log_error(std::string("the generator will try again: ") + error.what());
      busy = false;
    }
    if (!busy) co_await wake_up_.wait(kLongestRest);
  }
}

void BackgroundGenerator::stop() {
  stopping_ = true;
  wake();
}

void BackgroundGenerator::ask_for_more(GameNumber game, rules::Window window) {
  const auto plan = plans_.find(game);
  if (plan == plans_.end()) return;
  const BandCounts stock = catalogue_->stock(game).bands;
  {
    const std::scoped_lock lock(mutex_);
    plan->second.ask_for_more(window, stock);
  }
  wake();
}

int BackgroundGenerator::target(GameNumber game, std::size_t band) const {
  const std::scoped_lock lock(mutex_);
  const auto plan = plans_.find(game);
  return plan != plans_.end() ? plan->second.target(band) : 0;
}

Task<bool> BackgroundGenerator::stock_catalogue(const HostedGame& game) {
  BandCounts room = catalogue_->stock(game.number).bands;
  std::unique_lock lock(mutex_);
  invariant(plans_.contains(game.number), "every game that can generate has a plan");
  StockPlan& plan = plans_.find(game.number)->second;
  const auto band = plan.next_band(room);
  for (std::size_t i = 0; i < kBands; ++i) room[i] = plan.target(i) - room[i];
  lock.unlock();
  if (band) co_await make_batch(game, *band, room, LevelUse::kCatalogue);
  co_return band.has_value();
}

Task<bool> BackgroundGenerator::stock_reserve(const HostedGame& game) {
  BandCounts room = reserve_->stock(game.number);
  for (std::size_t i = 0; i < kBands; ++i)
    room[i] = kReservedRange.holds(window_of(i).lowest) ? targets_.reserved_per_band - room[i] : 0;
  // Of equally empty bands this is the easiest, which newcomers draw on.
  const auto band = static_cast<std::size_t>(std::ranges::max_element(room) - room.begin());
  if (room[band] > 0) co_await make_batch(game, band, room, LevelUse::kReserved);
  co_return room[band] > 0;
}

Task<> BackgroundGenerator::make_batch(const HostedGame& game, std::size_t band, BandCounts room,
                                       LevelUse use) {
  const auto made = co_await worker_.run([&, aim = window_of(band)] {
    const levels::Wanted has_room = [&](int difficulty) { return room[band_of(difficulty)] > 0; };
    std::vector<v1::Level> kept;
    for (int i = 0; i < kAttemptsPerBatch && !stopping_; ++i) {
      const auto difficulty = static_cast<int>(random_.uniform(aim.lowest, aim.highest));
      const std::uint64_t seed = use == LevelUse::kReserved ? secret_seed() : random_.bits();
      const auto level =
          levels::generate_one(*game.tools, difficulty, has_room, levels::Random(seed));
      if (level && room[band_of(level->rating.difficulty)]-- > 0)
        kept.push_back(to_message(game, *level));
    }
    return kept;
  });
  if (!made.empty()) co_await catalogue_->add(made, use);
}

}  // namespace stonecutter::service
