#include "games/shapes/levels/picture.h"

#include <algorithm>

#include <fmt/core.h>

#include "games/shapes/levels/outline.h"
#include "levels/draw/svg.h"

namespace stonecutter::shapes {
namespace {

constexpr double kPanelRadius = 360;
constexpr const char* kLabel = "font-size:42px;fill:#555;text-anchor:middle";
constexpr const char* kKept = "fill:#9ecae9;stroke:#1f5f8b;stroke-width:5";

// One half of the picture.
struct Panel {
  Point centre;
  double scale;

  [[nodiscard]] Point on_page(Point point) const { return centre + (std::conj(point) * scale); }
  [[nodiscard]] Outline on_page(const Polygon& polygon, Point origin = {}) const {
    Outline outline = outline_of(polygon);
    for (Point& vertex : outline) vertex = on_page(vertex + origin);
    return outline;
  }
  [[nodiscard]] std::string label(const std::string& words) const {
    return svg::text({centre.real(), 870}, words, kLabel);
  }
};

// The stretch of the line that crosses the panel, with the cut's number at one end.
std::string draw_line(const Panel& panel, Point a, Point b, std::size_t number) {
  const Point along = (b - a) / length(b - a);
  const Point foot = a + (along * dot(panel.centre - a, along));
  const double half_squared = std::pow(kPanelRadius, 2) - std::norm(foot - panel.centre);
  if (half_squared <= 0) return {};
  const Point half = along * std::sqrt(half_squared);
  return svg::line(foot - half, foot + half,
                   "stroke:#d55e00;stroke-width:6;stroke-dasharray:18 14") +
         svg::circle(foot + half, 26, "fill:#d55e00") +
         svg::text(foot + half + Point(0, 13), std::to_string(number),
                   "font-size:36px;fill:#fff;text-anchor:middle");
}

std::string draw_cuts(const Panel& panel, Polygon piece, const Cuts& cuts) {
  std::string lines;
  Point origin;
  for (std::size_t i = 0; i < cuts.lines.size(); ++i) {
    const Line& line = cuts.lines[i];
    lines += draw_line(panel, panel.on_page(point_of(line.a) + origin),
                       panel.on_page(point_of(line.b) + origin), i + 1);
    if (auto left = cut(piece, line)) {
      piece = std::move(left->polygon);
      origin += point_of(left->centre);
    }
  }
  return svg::area(panel.on_page(piece, origin), {}, kKept) + lines;
}

}  // namespace

std::string draw(const ShapesPuzzle& level, const Cuts* cuts) {
  const double scale = kPanelRadius / real_of(std::max(radius(level.start), radius(level.goal)));
  const Panel left{{400, 420}, scale};
  const Panel right{{1'200, 420}, scale};
  const Outline goal = right.on_page(level.goal);
  std::string picture =
      svg::box({}, {1'600, 900}, "fill:#f7f5f0") +
      svg::area(left.on_page(level.start), {}, "fill:#dcdad4;stroke:#888;stroke-width:5") +
      svg::area(goal, {}, "fill:#b7e0c4");
  std::string about_start = fmt::format("{} sides, par {}", level.start.size(), level.par);
  std::string about_goal = "goal";
  if (cuts != nullptr) {
    const CutsResult verdict = judge(level, *cuts);
    picture += draw_cuts(left, level.start, *cuts);
    picture +=
        svg::area(goal, right.on_page(transformed(verdict.piece, cuts->rotation, cuts->scale)),
                  "fill:#e34a33");
    if (level.rotate) about_start += fmt::format(", turn {:.0f}°", real_of(cuts->rotation) / 10);
    if (level.scale) about_start += fmt::format(", ×{:.2f}", real_of(cuts->scale) / kUnitScale);
    about_goal += fmt::format(", difference {:.1f}%", real_of(verdict.difference) / 10);
  }
  return picture + svg::area(goal, {}, "fill:none;stroke:#1b7340;stroke-width:5") +
         left.label(about_start) + right.label(about_goal);
}

}  // namespace stonecutter::shapes
