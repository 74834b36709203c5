#include "service/periodic_tasks.h"

#include "service/support/refusal.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {

constexpr std::chrono::milliseconds kRound{250};
constexpr int kRoundsPerReport = 20;

Task<> PeriodicTasks::run() {
  for (int round = 0; !stopping_; round = (round + 1) % kRoundsPerReport) {
    if (round == 0) report_stock();
    co_await wake_up_.wait(kRound);
    try {
      if (!stopping_) co_await updater_->settle_due_races();
      if (round == 0) co_await plays_->save();
    } catch (const Refusal& refusal) {
      // The store has logged its own failure, and overload passes.
      telemetry::log_debug(refusal.what());
    } catch (const std::exception& error) {
      telemetry::log_error(std::string("a chore failed: ") + error.what());
    }
  }
  co_await plays_->save();
}

void PeriodicTasks::stop() {
  stopping_ = true;
  wake_up_.notify();
}

void PeriodicTasks::report_stock() const {
  for (const HostedGame& game : games_->hosted()) {
    telemetry::count_reserve_shortage(game.name(), 0);
    const BandCounts dealt = catalogue_->stock(game.number).bands;
    const BandCounts reserved = reserve_->stock(game.number);
    for (std::size_t band = 0; band < kBands; ++band) {
      const int lowest = window_of(band).lowest;
      telemetry::set_stock(game.name(), "catalogue", lowest, dealt[band]);
      if (kReservedRange.holds(lowest) || !game.tools->draft)
        telemetry::set_stock(game.name(), "reserved", lowest, reserved[band]);
    }
  }
}

}  // namespace stonecutter::service
