#include "cli/commands/command.h"
#include "cli/support/remote.h"
#include "service/limits.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "wire/convert.h"

namespace stonecutter::cli {
namespace {

class CatalogueExport final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({game_flag(game_, "Only this game")});
  }

  void run() override {
    for (const rules::Game game : rules::kGames) {
      if (game_.value_or(game) == game) print_levels(game);
    }
  }

 private:
  void print_levels(rules::Game game) {
    v1::ExportLevelsRequest request;
    request.set_game(wire::to_message(game));
    request.set_page_size(service::kLargestPageSize);
    server_.for_each_page<v1::ExportLevelsResponse>(
        "AdminService/ExportLevels", request, [](const auto& page) { print_lines(page.levels()); });
  }

  AdminConnection server_;
  std::optional<rules::Game> game_;
};

}  // namespace

std::unique_ptr<Command> catalogue_export() { return std::make_unique<CatalogueExport>(); }

}  // namespace stonecutter::cli
