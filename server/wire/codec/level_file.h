#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "stonecutter/v1/level.pb.h"

namespace stonecutter::wire {

struct FiledLevel {
  v1::Level level;
  std::string place;  // Such as "pack.json:12: level 3", to put before a message about it.
};

// Reads one level, an array of them or JSON Lines, as people save them: see docs/levels.md. The
// levels are not yet validated. The error begins with the place in the file called `name`.
tl::expected<std::vector<FiledLevel>, std::string> read_level_file(const std::string& name,
                                                                   std::string bytes);

// The same without holding them: each goes to `take` as it is read, until that returns false.
// Returns the error, if there is one.
std::optional<std::string> for_each_filed_level(const std::string& name, std::string bytes,
                                                const std::function<bool(FiledLevel)>& take);

}  // namespace stonecutter::wire
