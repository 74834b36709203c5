#include "cli/support/level_input.h"

#include <fmt/format.h>

#include "cli/support/files.h"
#include "cli/support/games.h"
#include "cli/support/progress_bar.h"
#include "levels/parallel.h"

namespace stonecutter::cli {
namespace {

// A designer would rather mend several levels in one go.
void report(std::vector<std::string> faults) {
  constexpr std::size_t kMostShown = 20;
  std::erase(faults, "");
  if (faults.empty()) return;
  if (faults.size() > kMostShown) {
    faults[kMostShown] = fmt::format("and {} more", faults.size() - kMostShown);
    faults.resize(kMostShown + 1);
  }
  throw std::runtime_error(fmt::format("{}", fmt::join(faults, "\nstonecutter: ")));
}

}  // namespace

Flag LevelInput::files_flag() {
  return required(
      list_flag("FILE", "", paths_, "One level, an array or JSON Lines; - for standard input"));
}

std::vector<LevelInput::Entry> LevelInput::read() const {
  std::vector<Entry> entries;
  std::vector<std::string> faults;
  for (const std::string& path : paths_) {
    auto levels = wire::read_level_file(path == "-" ? "standard input" : path, read_file(path));
    if (!levels) {
      faults.push_back(levels.error());
      continue;
    }
    for (wire::FiledLevel& filed : *levels) {
      if (auto given = service::read_level(filed.level, built_in_games())) {
        entries.push_back({std::move(filed), std::move(*given)});
      } else {
        faults.push_back(filed.place + ": " + given.error().describe());
      }
    }
  }
  report(std::move(faults));
  return entries;
}

std::vector<std::string> LevelInput::work_through(const std::string& label,
                                                  const Work& work) const {
  const std::vector<Entry> entries = read();
  std::vector<std::string> results(entries.size());
  std::vector<std::string> faults(entries.size());
  ProgressBar bar(label, entries.size());
  levels::parallel_for(entries.size(), static_cast<unsigned>(threads_), [&](std::size_t i) {
    if (auto result = work(entries[i].given.game, entries[i].given.draft)) {
      results[i] = std::move(*result);
    } else {
      faults[i] = entries[i].filed.place + ": " + result.error();
    }
    bar.advance();
  });
  report(std::move(faults));
  return results;
}

}  // namespace stonecutter::cli
