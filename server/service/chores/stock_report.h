#pragma once

#include "service/catalogue/catalogue.h"
#include "service/catalogue/race_reserve.h"
#include "service/views/games.h"

namespace stonecutter::service {

// Sets the metrics of how many levels are in stock.
void report_stock(const Games& games, const Catalogue& catalogue, const RaceReserve& reserve);

}  // namespace stonecutter::service
