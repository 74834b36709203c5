#include "service/catalogue/stocker.h"

#include <algorithm>

#include "levels/generate.h"
#include "service/catalogue/level_messages.h"
#include "telemetry/log.h"

namespace stonecutter::service {
namespace {

constexpr std::size_t kOpeningLevels = 30;
// Enough to share one commit, and few enough to turn to a new demand within a moment.
constexpr int kAttemptsPerBatch = 24;

}  // namespace

Stocker::Stocker(Catalogue& catalogue, const StockTargets& targets, std::uint64_t seed)
    : catalogue_(&catalogue),
      random_(seed),
      worker_(1, 1, WorkerPool::Priority::kLowest),
      plans_(rules::kGames.size(), StockPlan(targets)) {}

Task<> Stocker::open_shop() {
  constexpr rules::Window kEasiest{0, rules::window_after(0).highest - 1};
  for (const rules::Game game : rules::kGames) {
    const BandCounts stock = catalogue_->stock(game).bands;
    if (std::ranges::any_of(std::span(stock).first(band_of(kEasiest.highest) + 1), std::identity()))
      continue;
    // Nothing is being served yet, so this may hold up the thread, at its usual priority.
    const auto made = levels::generate({game, kOpeningLevels, kEasiest, random_.bits()}).value();
    std::vector<v1::Level> messages(made.size());
    std::ranges::transform(made, messages.begin(), to_message);
    co_await catalogue_->add(messages);
  }
}

Task<> Stocker::run() {
  while (!stopping_) {
    bool busy = false;
    try {
      for (const rules::Game game : rules::kGames) busy = co_await make_batch(game) || busy;
    } catch (const std::exception& error) {
      telemetry::log_error(std::string("the generator waits until levels are asked for: ") +
                           error.what());
      busy = false;
    }
    if (!busy) co_await sleep();
  }
}

void Stocker::stop() {
  stopping_ = true;
  wake();
}

void Stocker::ask_for_more(rules::Game game, rules::Window window) {
  const BandCounts stock = catalogue_->stock(game).bands;
  {
    const std::scoped_lock lock(mutex_);
    plans_[rules::index_of(game)].ask_for_more(window, stock);
  }
  wake();
}

void Stocker::wake() {
  const std::scoped_lock lock(mutex_);
  woken_ = !sleeper_;
  if (sleeper_) std::exchange(sleeper_, nullptr)();
}

int Stocker::target(rules::Game game, std::size_t band) const {
  const std::scoped_lock lock(mutex_);
  return plans_[rules::index_of(game)].target(band);
}

Task<bool> Stocker::make_batch(rules::Game game) {
  BandCounts stock = catalogue_->stock(game).bands;
  std::unique_lock lock(mutex_);
  const auto band = plans_[rules::index_of(game)].next_band(stock);
  const StockPlan plan = plans_[rules::index_of(game)];
  lock.unlock();
  if (!band) co_return false;

  // A level that misses the band aimed at is kept if its own band has room.
  const auto made = co_await worker_.run([&, aim = window_of(*band)] {
    std::vector<v1::Level> kept;
    for (int i = 0; i < kAttemptsPerBatch && !stopping_; ++i) {
      const auto difficulty = static_cast<int>(random_.uniform(aim.lowest, aim.highest));
      const auto level = levels::invent(game, difficulty, levels::Random(random_.bits()));
      if (!level) continue;
      const std::size_t own = band_of(level->rating.difficulty);
      if (stock[own]++ < plan.target(own)) kept.push_back(to_message(*level));
    }
    return kept;
  });
  if (!made.empty()) co_await catalogue_->add(made);
  co_return true;
}

Task<> Stocker::sleep() {
  return suspend([this](Resume resume) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(woken_, false)) {
      resume();
    } else {
      sleeper_ = std::move(resume);
    }
  });
}

}  // namespace stonecutter::service
