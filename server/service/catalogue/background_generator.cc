#include "service/catalogue/background_generator.h"

#include <algorithm>
#include <limits>

#include <boost/asio/this_coro.hpp>
#include <fmt/format.h>

#include "levels/generate.h"
#include "service/catalogue/level_messages.h"
#include "service/support/invariant.h"
#include "telemetry/log.h"

namespace stonecutter::service {
namespace {

constexpr std::size_t kOpeningLevels = 30;
// Enough to share one commit, and few enough to turn to a new demand within a moment.
constexpr int kAttemptsPerBatch = 24;
constexpr std::chrono::seconds kLongestProgramBatch{1};
constexpr std::chrono::seconds kLongestRest{5};
// The server is ready without a slow program's first levels.
constexpr std::chrono::seconds kLongestWaitForOpening{10};

}  // namespace

BackgroundGenerator::BackgroundGenerator(const StoreUpkeep& store, const Games& games,
                                         Catalogue& catalogue, const RaceReserve& reserve,
                                         const StockTargets& targets, std::uint64_t seed)
    : store_(&store),
      games_(&games),
      catalogue_(&catalogue),
      reserve_(&reserve),
      targets_(targets),
      workers_(games) {
  for (const auto& group : workers_.groups()) group->state.random = levels::Random(seed++);
}

Task<> BackgroundGenerator::start() {
  for (const HostedGame& game : games_->hosted()) {
    if (!game.tools->draft) continue;
    plans_.try_emplace(game.number, targets_);
    if (!game.has_program()) co_await open_built_in(game);
  }
  const auto loop = co_await boost::asio::this_coro::executor;
  for (const auto& group : workers_.groups()) spawn(loop, run(*group));
  const auto deadline = std::chrono::steady_clock::now() + kLongestWaitForOpening;
  for (const auto& group : workers_.groups()) {
    co_await group->state.opened.wait(std::chrono::duration_cast<std::chrono::milliseconds>(
        deadline - std::chrono::steady_clock::now()));
  }
}

Task<> BackgroundGenerator::open_built_in(const HostedGame& game) {
  constexpr rules::Window kEasiest{0, rules::window_after(0).highest - 1};
  const BandCounts stock = catalogue_->stock(game.number).bands;
  if (std::ranges::any_of(std::span(stock).first(band_of(kEasiest.highest) + 1), std::identity()))
    co_return;
  // Nothing is being served yet, so this may hold up the thread, at its usual priority.
  const auto made =
      levels::generate({game.tools, kOpeningLevels, kEasiest, workers_.of(game).random.bits()});
  if (!made) co_return telemetry::log_error(game.name() + " has no easy levels: " + made.error());
  std::vector<v1::Level> messages;
  for (const levels::ProvedLevel& level : *made) messages.push_back(to_message(game, level));
  co_await catalogue_->add(messages);
}

// It takes whatever the program makes, since that may have no easy levels.
Task<bool> BackgroundGenerator::open_program(const HostedGame& game) {
  if (!game.has_program() ||
      std::ranges::any_of(catalogue_->stock(game.number).bands, std::identity()))
    co_return false;
  WorkerPool urgent(1, 1, WorkerPool::Priority::kNormal);
  Order order{0, {}, LevelUse::kCatalogue};
  order.room.fill(int{kOpeningLevels});
  for (; order.band < kBands && !stopping_; ++order.band) {
    if (co_await make_batch(game, order, urgent) > 0) break;
  }
  co_return true;
}

Task<> BackgroundGenerator::run(Group& group) {
  Worker& worker = group.state;
  co_await for_each_game(group, &BackgroundGenerator::open_program);
  worker.opened.notify();
  while (!stopping_) {
    const std::optional<bool> busy = co_await for_each_game(group, &BackgroundGenerator::restock);
    // Demand must not have a program that fails asked again at once.
    if (!busy) co_await worker.stopped.wait(kLongestRest);
    if (busy && !*busy) co_await worker.wake_up.wait(kLongestRest);
  }
}

Task<std::optional<bool>> BackgroundGenerator::for_each_game(const Group& group, Chore chore) {
  bool busy = false;
  try {
    for (const HostedGame* game : group.games) {
      if (game->tools->draft) busy = co_await (this->*chore)(*game) || busy;
    }
  } catch (const std::exception& error) {
    if (!stopping_)
      telemetry::log_error(std::string("the generator will try again: ") + error.what());
    co_return std::nullopt;
  }
  co_return busy;
}

Task<bool> BackgroundGenerator::restock(const HostedGame& game) {
  if (!store_->is_leader()) co_return false;
  WorkerPool& thread = workers_.of(game).thread;
  const auto for_catalogue = order_for_catalogue(game);
  if (for_catalogue) co_await make_batch(game, *for_catalogue, thread);
  const auto for_reserve = order_for_reserve(game);
  if (for_reserve) co_await make_batch(game, *for_reserve, thread);
  co_return for_catalogue || for_reserve;
}

void BackgroundGenerator::stop() {
  stopping_ = true;
  for (const auto& group : workers_.groups()) {
    group->state.thread.abandon();
    group->state.stopped.notify();
  }
  wake();
}

void BackgroundGenerator::wake() {
  for (const auto& group : workers_.groups()) group->state.wake_up.notify();
}

void BackgroundGenerator::ask_for_more(GameNumber game, rules::Window window) {
  const auto plan = plans_.find(game);
  if (plan == plans_.end()) return;
  const BandCounts stock = catalogue_->stock(game).bands;
  {
    const std::scoped_lock lock(mutex_);
    plan->second.ask_for_more(window, stock);
  }
  workers_.of(games_->require(game)).wake_up.notify();
}

int BackgroundGenerator::target(GameNumber game, std::size_t band) const {
  const std::scoped_lock lock(mutex_);
  const auto plan = plans_.find(game);
  return plan != plans_.end() ? plan->second.target(band) : 0;
}

auto BackgroundGenerator::order_for_catalogue(const HostedGame& game) -> std::optional<Order> {
  const BandCounts stock = catalogue_->stock(game.number).bands;
  BandCounts as_if = stock;
  for (std::size_t i = 0; i < kBands; ++i) {
    if (workers_.of(game).catalogue_rests.is_resting(i)) as_if[i] = std::numeric_limits<int>::max();
  }
  const std::scoped_lock lock(mutex_);
  invariant(plans_.contains(game.number), "every game that can generate has a plan");
  StockPlan& plan = plans_.find(game.number)->second;
  const auto band = plan.next_band(as_if);
  if (!band) return std::nullopt;
  Order order{*band, {}, LevelUse::kCatalogue};
  for (std::size_t i = 0; i < kBands; ++i) order.room[i] = plan.target(i) - stock[i];
  return order;
}

auto BackgroundGenerator::order_for_reserve(const HostedGame& game) -> std::optional<Order> {
  BandCounts room = reserve_->stock(game.number);
  BandCounts wanted{};
  for (std::size_t i = 0; i < kBands; ++i) {
    room[i] = kReservedRange.holds(window_of(i).lowest) ? targets_.reserved_per_band - room[i] : 0;
    if (!workers_.of(game).reserve_rests.is_resting(i)) wanted[i] = room[i];
  }
  // Of equally empty bands this is the easiest, which newcomers draw on.
  const auto band = static_cast<std::size_t>(std::ranges::max_element(wanted) - wanted.begin());
  if (wanted[band] <= 0) return std::nullopt;
  return Order{band, room, LevelUse::kReserved};
}

auto BackgroundGenerator::fill(const HostedGame& game, Order order, levels::Random& random)
    -> Batch {
  const auto deadline = std::chrono::steady_clock::now() + kLongestProgramBatch;
  const rules::Window aim = window_of(order.band);
  const levels::Wanted has_room = [&](int difficulty) {
    return order.room[band_of(difficulty)] > 0;
  };

  Batch batch;
  while (batch.attempts < kAttemptsPerBatch && !stopping_ &&
         (!game.has_program() || std::chrono::steady_clock::now() < deadline)) {
    ++batch.attempts;
    const auto difficulty = static_cast<int>(random.uniform(aim.lowest, aim.highest));
    const std::uint64_t seed = order.use == LevelUse::kReserved ? secret_seed() : random.bits();
    try {
      const auto level =
          levels::generate_one(*game.tools, difficulty, has_room, levels::Random(seed));
      if (level && order.room[band_of(level->rating.difficulty)]-- > 0)
        batch.levels.push_back(to_message(game, *level));
    } catch (const rules::GameFailure&) {
      batch.failure = std::current_exception();
      break;
    }
  }
  return batch;
}

Task<std::size_t> BackgroundGenerator::make_batch(const HostedGame& game, Order order,
                                                  WorkerPool& thread) {
  Worker& worker = workers_.of(game);
  const Batch batch = co_await thread.run(
      [this, &game, order, &random = worker.random] { return fill(game, order, random); });
  const std::vector<v1::Level> made = co_await catalogue_->only_new(batch.levels);
  if (!made.empty()) co_await catalogue_->add(made, order.use);
  BandRests& rests =
      order.use == LevelUse::kReserved ? worker.reserve_rests : worker.catalogue_rests;
  const auto hit = [&](const v1::Level& own) { return band_of(own.difficulty()) == order.band; };
  // A difficulty at which the program fails must not keep it from the others.
  const int attempts = batch.failure ? kAttemptsPerBatch : batch.attempts;
  if (game.has_program() &&
      rests.note_attempts(order.band, attempts, std::ranges::any_of(made, hit))) {
    telemetry::log_debug(fmt::format("{} makes no new levels of difficulty {} to {}", game.name(),
                                     window_of(order.band).lowest, window_of(order.band).highest));
  }
  if (batch.failure) std::rethrow_exception(batch.failure);
  co_return made.size();
}

}  // namespace stonecutter::service
