#include <iostream>

#include "cli/commands/command.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "wire/codec/json.h"

namespace stonecutter::cli {
namespace {

class CatalogueRetire final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({required(list_flag("ID", "", ids_, "The levels' ids")),
                               bare_flag("--undo", undo_, "Deal them again instead")});
  }

  void run() override {
    v1::RetireLevelsRequest request;
    request.mutable_ids()->Add(ids_.begin(), ids_.end());
    request.set_undo(undo_);
    std::cout << wire::to_json(must(
                     server_.call<v1::RetireLevelsResponse>("AdminService/RetireLevels", request)))
              << '\n';
  }

 private:
  AdminConnection server_;
  std::vector<std::string> ids_;
  bool undo_ = false;
};

}  // namespace

std::unique_ptr<Command> catalogue_retire() { return std::make_unique<CatalogueRetire>(); }

}  // namespace stonecutter::cli
