// The commands `backup` and `restore`.
#include "store/sqlite/backup.h"

#include <fstream>
#include <iostream>

#include <unistd.h>

#include "cli/commands/command.h"
#include "cli/support/progress_bar.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::cli {
namespace {

class Backup final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags(
        {required(text_flag("FILE", "", file_,
                            "Where to write it, or - for standard output. A file that is there is "
                            "replaced only by a whole backup"))});
  }

  void run() override {
    if (file_ == "-") {
      if (isatty(STDOUT_FILENO) == 1)
        throw UsageError("a backup is not written to a terminal; redirect it, or name a file");
      return copy_to(std::cout, "standard output");
    }
    store::DraftFile draft(file_);
    std::ofstream out(draft.path(), std::ios::binary);
    copy_to(out, file_);
    draft.publish();
  }

 private:
  void copy_to(std::ostream& out, const std::string& name) {
    std::optional<ProgressBar> bar;
    store::SealCheck seal;
    int write_error = 0;
    must(server_.stream<v1::BackupResponse>(
        "AdminService/Backup", v1::BackupRequest(), [&](const auto& part) {
          if (!bar) bar.emplace("copying, bytes", static_cast<std::size_t>(part.total_size()));
          seal.add(part.data());
          if (out && !(out << part.data() << std::flush)) write_error = errno;
          bar->advance(part.data().size());
        }));
    if (!out) throw std::system_error(write_error, std::generic_category(), "cannot write " + name);
    seal.finish("the backup that the server sent");
  }

  AdminConnection server_;
  std::string file_;
};

class Restore final : public Command {
 public:
  std::vector<Flag> flags() override {
    return {required(text_flag("FILE", "", file_, "From stonecutter backup; - for standard input")),
            text_flag("--data-dir", "PATH", data_dir_, "A folder with no database in it")};
  }

  void run() override {
    if (file_ != "-") return store::restore_backup(file_, data_dir_);
    if (isatty(STDIN_FILENO) == 1)
      throw UsageError("a backup is not read from a terminal; redirect it, or name a file");
    store::restore_backup(std::cin, "standard input", data_dir_);
  }

 private:
  std::string file_;
  std::string data_dir_ = "data";
};

}  // namespace

std::unique_ptr<Command> backup() { return std::make_unique<Backup>(); }
std::unique_ptr<Command> restore() { return std::make_unique<Restore>(); }

}  // namespace stonecutter::cli
