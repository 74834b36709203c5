#pragma once

#include <functional>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "cli/options/flag.h"
#include "cli/support/game_flags.h"
#include "service/catalogue/level_messages.h"
#include "wire/codec/level_file.h"

namespace stonecutter::cli {

// Throws if it is more than one import takes.
void check_import_size(std::size_t levels, std::size_t bytes);

// The levels of the files that a command is given.
class LevelInput {
 public:
  struct Entry {
    wire::FiledLevel filed;  // Its message is kept only for a server.
    service::GivenLevel given;
  };

  // What to print for a level, or why it is not fit.
  using Work = std::function<tl::expected<std::string, std::string>(const service::GameParts&,
                                                                    const levels::Draft&)>;

  Flag files_flag();
  // `own`, and those of a command that works on the levels itself.
  std::vector<Flag> with_flags(std::vector<Flag> own);

  // Throws, naming the file, the level and the cause, for each level that is not valid.
  [[nodiscard]] std::vector<Entry> read() { return read_each(false); }
  // The same for levels on their way to a server, which alone can read a custom game's. It
  // throws as soon as they are more than one import takes.
  [[nodiscard]] std::vector<Entry> read_for_a_server() { return read_each(true); }

  // Reads the levels, and works on them in parallel with a progress bar. It throws as `read` does
  // for those that are not fit. The results are in the levels' order.
  [[nodiscard]] std::vector<std::string> work_through(const std::string& label, const Work& work);

 private:
  std::vector<Entry> read_each(bool for_a_server);

  GameFlags games_;
  std::vector<std::string> paths_;
  int threads_ = 0;
};

}  // namespace stonecutter::cli
