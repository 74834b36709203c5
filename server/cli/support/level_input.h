#pragma once

#include <functional>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "cli/options/flag.h"
#include "service/catalogue/level_messages.h"
#include "wire/codec/level_file.h"

namespace stonecutter::cli {

// The levels of the files that a command is given.
class LevelInput {
 public:
  struct Entry {
    wire::FiledLevel filed;
    service::GivenLevel given;
  };

  // What to print for a level, or why it is not fit.
  using Work = std::function<tl::expected<std::string, std::string>(const service::GameParts&,
                                                                    const levels::Draft&)>;

  Flag files_flag();
  Flag threads_flag() { return cli::threads_flag(threads_); }

  // Throws, naming the file, the level and the cause, for each level that is not valid.
  [[nodiscard]] std::vector<Entry> read() const;

  // Reads the levels, and works on them in parallel with a progress bar. It throws as `read` does
  // for those that are not fit. The results are in the levels' order.
  [[nodiscard]] std::vector<std::string> work_through(const std::string& label,
                                                      const Work& work) const;

 private:
  std::vector<std::string> paths_;
  int threads_ = 0;
};

}  // namespace stonecutter::cli
