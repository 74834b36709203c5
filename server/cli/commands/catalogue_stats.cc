#include <iostream>

#include <fmt/core.h>

#include "cli/commands/command.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "wire/codec/json.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

void print_table(const v1::GameStock& stock) {
  std::cout << fmt::format(
      "{}: {} levels, {} retired, {} reserved\n  difficulty  levels  target  reserved       tries  "
      "      wins\n",
      wire::game_name_in(stock), stock.levels(), stock.retired(), stock.reserved());
  for (const v1::BandStock& band : stock.bands()) {
    std::cout << fmt::format("  {:>5}-{:<4}  {:>6}  {:>6}  {:>8}  {:>10}  {:>10}\n",
                             band.min_difficulty(), band.max_difficulty(), band.levels(),
                             band.target(), band.reserved(), band.tries(), band.wins());
  }
}

class CatalogueStats final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({bare_flag("--json", json_, "Print JSON instead of tables")});
  }

  void run() override {
    const auto stats = must(server_.call<v1::GetCatalogueStatsResponse>(
        "AdminService/GetCatalogueStats", v1::GetCatalogueStatsRequest()));
    if (json_) {
      std::cout << wire::to_json(stats) << '\n';
    } else {
      for (const v1::GameStock& stock : stats.games()) print_table(stock);
    }
  }

 private:
  AdminConnection server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> catalogue_stats() { return std::make_unique<CatalogueStats>(); }

}  // namespace stonecutter::cli
