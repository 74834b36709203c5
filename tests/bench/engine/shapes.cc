#include <cmath>
#include <stdexcept>

#include "bench/engine/geos_judge.h"
#include "bench/engine/measures.h"
#include "bench/table.h"
#include "games/shapes/room.h"
#include "levels/level_tools.h"
#include "levels/plane.h"

namespace stonecutter::bench {
namespace {

struct CutCase {
  rules::Puzzle puzzle;
  rules::Try attempt;

  [[nodiscard]] shapes::CutsResult by_rules() const {
    return rules::judge(puzzle, attempt, false).detail.as<shapes::CutsResult>();
  }
  [[nodiscard]] GeosVerdict by_geos() const {
    return judge_with_geos(puzzle.value.as<shapes::ShapesPuzzle>(), attempt.as<shapes::Cuts>());
  }
};

// The generator's drafts that take three cuts, each played with a slip in every line. They are too
// many for the processor to learn their branches.
std::vector<CutCase> three_cut_cases() {
  constexpr std::size_t kCount = 1'000;
  constexpr double kSlip = 2'500;
  levels::Random random(1);
  std::vector<CutCase> cases;
  while (cases.size() < kCount) {
    const auto difficulty = static_cast<int>(random.below(rules::kMaxDifficulty));
    auto draft = shapes::Room::tools().draft(difficulty, random);
    if (!draft) continue;
    auto& lines = draft->hint->as<shapes::Cuts>().lines;
    if (lines.size() != 3) continue;
    for (shapes::Line& line : lines) {
      line.a = line.a + levels::nearest_vec(levels::random_point(kSlip, random));
      line.b = line.b + levels::nearest_vec(levels::random_point(kSlip, random));
    }
    cases.push_back({std::move(draft->puzzle), std::move(*draft->hint)});
  }
  return cases;
}

// The pieces differ only by rounding. Edge cells count half, so the grid reads between half and all
// of the exact difference.
void check_geos_agrees(const CutCase& own) {
  constexpr double kAreaError = 0.001;
  constexpr double kGridError = 0.01;
  const shapes::CutsResult ours = own.by_rules();
  const GeosVerdict theirs = own.by_geos();
  const double area = levels::real_of(shapes::doubled_area(ours.piece)) / 2;
  const double read = levels::real_of(ours.difference) / 1'000;
  if (std::abs((area / theirs.piece_area) - 1) > kAreaError ||
      read < (theirs.difference / 2) - kGridError || read > theirs.difference + kGridError) {
    throw std::runtime_error(
        fmt::format("the rules find an area of {} and a difference of {}, but GEOS {} and {}", area,
                    read, theirs.piece_area, theirs.difference));
  }
}

void measure_cutting() {
  constexpr int kRounds = 15;
  constexpr double kAim = 20;
  const std::vector<CutCase> cases = three_cut_cases();
  std::ranges::for_each(cases, check_geos_agrees);
  const auto each = [&](auto judge) {
    return timed([&cases, judge] { std::ranges::for_each(cases, judge); });
  };
  const auto seconds = medians(kRounds, {each(&CutCase::by_rules), each(&CutCase::by_geos)});
  const double ours = 1e6 * seconds[0] / static_cast<double>(cases.size());
  const double theirs = 1e6 * seconds[1] / static_cast<double>(cases.size());
  print_row("judging three cuts and the similarity", fmt::format("{:.2f} µs", ours),
            fmt::format("GEOS, cuts and overlap: {:.0f} µs", theirs),
            fmt::format("{:.1f} times faster", theirs / ours), fmt::format("{} times", kAim),
            theirs / ours >= kAim);
}

}  // namespace

void measure_shapes() {
  measure_cutting();
  measure_making(shapes::Room::tools(), 60, 5);
}

}  // namespace stonecutter::bench
