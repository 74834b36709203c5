#include "cli/commands/command.h"
#include "cli/support/remote.h"
#include "service/limits.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

class CatalogueExport final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({game_name_flag(game_, "Only this game"),
                               bare_flag("--private", private_, "The private levels instead")});
  }

  void run() override {
    if (!game_.empty()) return print_levels(game_);
    const auto stats = must(server_.call<v1::GetCatalogueStatsResponse>(
        "AdminService/GetCatalogueStats", v1::GetCatalogueStatsRequest()));
    for (const v1::GameStock& stock : stats.games()) print_levels(wire::game_name_in(stock));
  }

 private:
  void print_levels(std::string_view game) {
    v1::ExportLevelsRequest request;
    wire::ask_for_game(request, game);
    request.set_private_(private_);
    request.set_page_size(service::kLargestPageSize);
    server_.for_each_page<v1::ExportLevelsResponse>(
        "AdminService/ExportLevels", request, [](const auto& page) { print_lines(page.levels()); });
  }

  AdminConnection server_;
  std::string game_;
  bool private_ = false;
};

}  // namespace

std::unique_ptr<Command> catalogue_export() { return std::make_unique<CatalogueExport>(); }

}  // namespace stonecutter::cli
