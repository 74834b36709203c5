#include "wire/codec/level_file.h"

#include <utility>

#include "wire/codec/message_file.h"

namespace stonecutter::wire {

std::optional<std::string> for_each_filed_level(const std::string& name, std::string bytes,
                                                const std::function<bool(FiledLevel)>& take) {
  v1::Level level;
  return for_each_filed_message({name, std::move(bytes), "level"}, level, [&](std::string place) {
    return take({std::exchange(level, {}), std::move(place)});
  });
}

tl::expected<std::vector<FiledLevel>, std::string> read_level_file(const std::string& name,
                                                                   std::string bytes) {
  std::vector<FiledLevel> levels;
  const auto error = for_each_filed_level(name, std::move(bytes), [&](FiledLevel filed) {
    levels.push_back(std::move(filed));
    return true;
  });
  if (error) return tl::unexpected(*error);
  return levels;
}

}  // namespace stonecutter::wire
