// The commands `backup` and `restore`.
#include "store/sqlite/backup.h"

#include <fstream>

#include "cli/commands/command.h"
#include "cli/support/progress_bar.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::cli {
namespace {

class Backup final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({required(
        text_flag("FILE", "", file_,
                  "Where to write it. A file that is there is replaced only by a whole backup"))});
  }

  void run() override {
    store::DraftFile draft(file_);
    std::ofstream out(draft.path(), std::ios::binary);
    std::optional<ProgressBar> bar;
    must(server_.stream<v1::BackupResponse>(
        "AdminService/Backup", v1::BackupRequest(), [&](const auto& part) {
          if (!bar) bar.emplace("copying, bytes", static_cast<std::size_t>(part.total_size()));
          out << part.data();
          bar->advance(part.data().size());
        }));
    if (!out.flush())
      throw std::system_error(errno, std::generic_category(), "cannot write " + file_);
    store::check_seal(draft.path());
    draft.publish();
  }

 private:
  AdminConnection server_;
  std::string file_;
};

class Restore final : public Command {
 public:
  std::vector<Flag> flags() override {
    return {required(text_flag("FILE", "", file_, "From stonecutter backup")),
            text_flag("--data-dir", "PATH", data_dir_, "A folder with no database in it")};
  }

  void run() override { store::restore_backup(file_, data_dir_); }

 private:
  std::string file_;
  std::string data_dir_ = "data";
};

}  // namespace

std::unique_ptr<Command> backup() { return std::make_unique<Backup>(); }
std::unique_ptr<Command> restore() { return std::make_unique<Restore>(); }

}  // namespace stonecutter::cli
