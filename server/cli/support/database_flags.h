#pragma once

#include "cli/options/flag.h"
#include "cli/support/files.h"

namespace stonecutter::cli {

// The two ways to name a PostgreSQL database. A file keeps its password out of the process list.
class DatabaseFlags {
 public:
  Flag url_flag() {
    return text_flag("--database", "URL", url_, "Such as postgresql://user:password@host/name");
  }
  Flag file_flag() {
    return text_flag("--database-file", "PATH", file_, "A file that holds that URL");
  }

  // Empty if neither was given.
  [[nodiscard]] std::string url() const {
    if (!url_.empty() && !file_.empty())
      throw UsageError("give --database or --database-file, not both");
    return file_.empty() ? url_ : read_token_file(file_);
  }

 private:
  std::string url_;
  std::string file_;
};

}  // namespace stonecutter::cli
