#include <iostream>

#include <fmt/core.h>

#include "cli/commands/command.h"
#include "cli/support/database_flags.h"
#include "cli/support/progress_bar.h"
#include "store/transfer.h"

namespace stonecutter::cli {
namespace {

class MigrateStore final : public Command {
 public:
  std::vector<Flag> flags() override {
    return {
        text_flag("--data-dir", "PATH", data_dir_, "The data folder, which no server may be using"),
        database_.url_flag(), database_.file_flag()};
  }

  void run() override {
    std::optional<ProgressBar> bar;
    store::Transfer transfer{data_dir_,
                             database_.url(),
                             {},
                             [&](std::size_t total) { bar.emplace("copying and checking", total); },
                             [&](std::size_t rows) { bar->advance(rows); }};
    if (transfer.url.empty()) throw UsageError("give --database or --database-file");
    if (const auto file = transfer.folder / "admin.token"; std::filesystem::exists(file))
      transfer.admin_token = read_token_file(file);
    const auto tables = store::copy_to_postgres(transfer);
    bar.reset();
    for (const auto& [name, rows] : tables) std::cout << fmt::format("{:>12} {}\n", rows, name);
    std::cout << "Every row was copied and read back.\n";
  }

 private:
  std::string data_dir_ = "data";
  DatabaseFlags database_;
};

}  // namespace

std::unique_ptr<Command> migrate_store() { return std::make_unique<MigrateStore>(); }

}  // namespace stonecutter::cli
