#include "cli/support/level_input.h"

#include <fmt/format.h>

#include "cli/support/files.h"
#include "cli/support/progress_bar.h"
#include "levels/parallel.h"
#include "service/limits.h"
#include "wire/codec/list_limits.h"

namespace stonecutter::cli {
namespace {

// Past this it is the file that is wrong, and reading on would only take time and memory.
constexpr std::size_t kMostFaultsFound = 100;

// A designer would rather mend several levels in one go.
void report(std::vector<std::string> faults, bool stopped_early = false) {
  constexpr std::size_t kMostShown = 20;
  std::erase(faults, "");
  if (faults.empty()) return;
  if (faults.size() > kMostShown) {
    faults[kMostShown] = fmt::format("and {} more", faults.size() - kMostShown);
    faults.resize(kMostShown + 1);
  }
  if (stopped_early)
    faults.push_back(fmt::format("reading stopped at the limit of {} faults", kMostFaultsFound));
  throw std::runtime_error(fmt::format("{}", fmt::join(faults, "\nstonecutter: ")));
}

// A program that fails on one level may manage the rest.
auto or_failure(const auto& work) -> decltype(work()) {
  try {
    return work();
  } catch (const rules::GameFailure& failure) {
    if (!failure.is_caused_by_the_question()) throw;
    return tl::unexpected<std::string>(failure.what());
  }
}

tl::expected<service::GivenLevel, std::string> read_given(
    const v1::Level& level, std::span<const service::GameParts> games) {
  return service::read_level(level, games).map_error([](const rules::Fault& fault) {
    return fault.describe() + (fault.field == "custom.gameName" ? "; give its --game-program" : "");
  });
}

}  // namespace

void check_import_size(std::size_t levels, std::size_t bytes) {
  static_assert(service::kMostLevelsImported == wire::kLongestOuterList);
  if (levels <= service::kMostLevelsImported && bytes <= service::kImportLimit) return;
  throw std::runtime_error(fmt::format("an import takes at most {} levels in {} MiB; split these",
                                       service::kMostLevelsImported, service::kImportLimit >> 20));
}

Flag LevelInput::files_flag() {
  return required(
      list_flag("FILE", "", paths_, "One level, an array or JSON Lines; - for standard input"));
}

std::vector<Flag> LevelInput::with_flags(std::vector<Flag> own) {
  own.insert(own.begin(), files_flag());
  own.push_back(threads_flag(threads_));
  return games_.with_flags(std::move(own));
}

std::vector<LevelInput::Entry> LevelInput::read_each(bool for_a_server) {
  const std::vector<service::GameParts>& games = games_.all();
  std::vector<Entry> entries;
  std::vector<std::string> faults;
  std::size_t bytes = 0;
  const auto take = [&](wire::FiledLevel filed) {
    if (for_a_server) check_import_size(entries.size() + 1, bytes += filed.level.ByteSizeLong());
    if (for_a_server && filed.level.has_custom()) {
      entries.push_back({std::move(filed)});
    } else if (auto given = or_failure([&] { return read_given(filed.level, games); })) {
      if (!for_a_server) filed.level = v1::Level();
      entries.push_back({std::move(filed), std::move(*given)});
    } else {
      faults.push_back(filed.place + ": " + given.error());
    }
    return faults.size() < kMostFaultsFound;
  };
  for (const std::string& path : paths_) {
    const std::size_t earlier = faults.size();
    if (auto error = wire::for_each_filed_level(name_of_file(path), read_file(path), take)) {
      // A file that cannot be read is told of by that alone.
      faults.resize(earlier);
      faults.push_back(std::move(*error));
    }
    if (faults.size() >= kMostFaultsFound) report(faults, /*stopped_early=*/true);
  }
  report(std::move(faults));
  return entries;
}

std::vector<std::string> LevelInput::work_through(const std::string& label, const Work& work) {
  const std::vector<Entry> entries = read();
  std::vector<std::string> results(entries.size());
  std::vector<std::string> faults(entries.size());
  ProgressBar bar(label, entries.size());
  levels::parallel_for(entries.size(), static_cast<unsigned>(threads_), [&](std::size_t i) {
    const service::GivenLevel& given = entries[i].given;
    if (auto result = or_failure([&] { return work(given.game, given.draft); })) {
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
