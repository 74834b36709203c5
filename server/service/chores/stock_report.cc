#include "service/chores/stock_report.h"

#include "telemetry/metrics.h"

namespace stonecutter::service {

void report_stock(const Games& games, const Catalogue& catalogue, const RaceReserve& reserve) {
  for (const HostedGame& game : games.hosted()) {
    telemetry::count_reserve_shortage(game.name(), 0);
    const BandCounts dealt = catalogue.stock(game.number).bands;
    const BandCounts reserved = reserve.stock(game.number);
    for (std::size_t band = 0; band < kBands; ++band) {
      const int lowest = window_of(band).lowest;
      telemetry::set_stock(game.name(), "catalogue", lowest, dealt[band]);
      if (kReservedRange.holds(lowest) || !game.tools->draft)
        telemetry::set_stock(game.name(), "reserved", lowest, reserved[band]);
    }
  }
}

}  // namespace stonecutter::service
