#include "levels/generate.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "levels/parallel.h"

namespace stonecutter::levels {
namespace {

constexpr std::size_t kNarrowestSlice = 50;
constexpr std::size_t kSmallestRound = 8;
constexpr std::size_t kLargestRound = 256;

// An equal share of the range, and how many levels it still needs.
struct Slice {
  rules::Window window;
  std::size_t wanted;
};

std::vector<Slice> slices_of(const GenerationRequest& request) {
  const auto width =
      static_cast<std::size_t>(request.difficulty.highest - request.difficulty.lowest) + 1;
  const std::size_t count =
      std::min(request.count, std::max<std::size_t>(1, width / kNarrowestSlice));
  const auto edge = [&](std::size_t i) {
    return request.difficulty.lowest + static_cast<int>(width * i / count);
  };
  std::vector<Slice> slices;
  slices.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    slices.push_back({{edge(i), edge(i + 1) - 1},
                      (request.count * (i + 1) / count) - (request.count * i / count)});
  }
  return slices;
}

// For a game that does not reach all of the range: what is still wanted may lie anywhere in it.
Slice as_one(const std::vector<Slice>& slices, rules::Window whole) {
  Slice merged{whole, 0};
  for (const Slice& slice : slices) merged.wanted += slice.wanted;
  return merged;
}

}  // namespace

// Levels rarely come out at the difficulty that was aimed at, so each goes to whichever slice
// needs it. Rounds are sized and sorted out without regard to the threads that made them.
tl::expected<std::vector<ProvedLevel>, std::string> generate(
    const GenerationRequest& request, const std::function<void(std::size_t)>& on_progress) {
  if (!request.tools->draft) return tl::unexpected(request.tools->cannot("generate levels"));
  std::vector<Slice> open = slices_of(request);
  const auto slice_for = [&](int difficulty) {
    return std::ranges::find_if(open,
                                [&](const Slice& own) { return own.window.holds(difficulty); });
  };
  const Wanted wanted = [&](int difficulty) { return slice_for(difficulty) != open.end(); };
  std::vector<ProvedLevel> levels;
  std::set<std::string> made;
  Random random = Random(request.seed).fork(request.tools->game->name());
  for (std::size_t in_vain = 0; !open.empty();) {
    if (in_vain > request.tools->most_attempts_in_vain) {
      if (open.front().window == request.difficulty) {
        return tl::unexpected(
            fmt::format("only {} different levels of difficulty {} to {} turned up; ask for fewer, "
                        "or for a wider range",
                        levels.size(), request.difficulty.lowest, request.difficulty.highest));
      }
      open = {as_one(open, request.difficulty)};
      in_vain = 0;
    }
    std::vector<std::optional<ProvedLevel>> round(
        std::clamp(2 * (request.count - levels.size()), kSmallestRound, kLargestRound));
    const Random round_random(random.bits());
    parallel_for(round.size(), request.threads, [&](std::size_t i) {
      Random own = round_random.fork(i);
      const rules::Window aim = open[own.below(open.size())].window;
      const auto difficulty = static_cast<int>(own.uniform(aim.lowest, aim.highest));
      round[i] = generate_one(*request.tools, difficulty, wanted, own);
    });
    const std::size_t before = levels.size();
    for (auto& level : round) {
      ++in_vain;
      if (!level) continue;
      const auto slice = slice_for(level->rating.difficulty);
      if (slice == open.end() || !made.insert(rules::canonical_bytes(level->puzzle)).second)
        continue;
      levels.push_back(std::move(*level));
      in_vain = 0;
      if (--slice->wanted == 0) open.erase(slice);
    }
    if (on_progress) on_progress(levels.size() - before);
  }
  std::ranges::sort(levels, {}, [](const ProvedLevel& level) { return level.rating.difficulty; });
  return levels;
}

}  // namespace stonecutter::levels
