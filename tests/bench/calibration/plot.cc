#include "bench/calibration/plot.h"

#include <utility>

#include <fmt/core.h>

#include "levels/draw/svg.h"

namespace stonecutter::bench {

namespace svg = levels::svg;
using levels::Point;

constexpr const char* kGrid = "stroke:#ddd;stroke-width:1";

Plot::Plot(const std::string& title, Axis x, Axis y, double width)
    : x_(std::move(x)), y_(std::move(y)), width_(width) {
  body_ = svg::text({12, 20}, title, "font-size:14px;font-weight:bold") +
          svg::text({12, 40}, y_.label, "font-size:12px;fill:#555") +
          svg::text(on_page(x_.most / 2, 0) + Point(0, 34), x_.label,
                    "font-size:12px;fill:#555;text-anchor:middle");
  for (int i = 0; i * x_.step <= x_.most; ++i) {
    const double at = i * x_.step;
    body_ += svg::line(on_page(at, 0), on_page(at, y_.most), kGrid) +
             svg::text(on_page(at, 0) + Point(0, 16), fmt::format("{}", at),
                       "font-size:11px;text-anchor:middle");
  }
  for (int i = 0; i * y_.step <= y_.most; ++i) {
    const double at = i * y_.step;
    body_ += svg::line(on_page(0, at), on_page(x_.most, at), kGrid) +
             svg::text(on_page(0, at) + Point(-6, 4), fmt::format("{}", at),
                       "font-size:11px;text-anchor:end");
  }
}

// One path of zero-length strokes is a fifth of the size of as many circles.
Plot& Plot::dots(const Values& xs, const Values& ys, const char* colour, double radius) {
  std::string path;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const Point at = on_page(xs[i], ys[i]);
    path += fmt::format("M{:.1f} {:.1f}h0", at.real(), at.imag());
  }
  body_ += fmt::format("<path d=\"{}\" style=\"stroke:{};stroke-width:{};opacity:0.75\"/>\n", path,
                       colour, 2 * radius);
  return *this;
}

Plot& Plot::line(const Values& ys) {
  std::vector<Point> points;
  for (const double y : ys) points.push_back(on_page(static_cast<double>(points.size()), y));
  body_ += svg::line(points, "stroke:#0072b2;stroke-width:1.2");
  return *this;
}

Point Plot::on_page(double x, double y) const {
  return {std::lerp(48, width_ - 22, x / x_.most), std::lerp(kSize.imag() - 44, 52, y / y_.most)};
}

}  // namespace stonecutter::bench
