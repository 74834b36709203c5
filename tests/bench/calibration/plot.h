#pragma once

#include <string>

#include "bench/calibration/statistics.h"
#include "levels/plane.h"

namespace stonecutter::bench {

// A chart whose axes start at zero.
class Plot {
 public:
  static constexpr levels::Point kSize{460, 330};

  struct Axis {
    std::string label;
    double most;
    double step;
  };

  Plot(const std::string& title, Axis x, Axis y, double width = kSize.real());

  Plot& dots(const Values& xs, const Values& ys, const char* colour = "#0072b2",
             double radius = 1.8);
  Plot& line(const Values& ys);

  [[nodiscard]] const std::string& svg() const { return body_; }

 private:
  [[nodiscard]] levels::Point on_page(double x, double y) const;

  Axis x_;
  Axis y_;
  double width_;
  std::string body_;
};

}  // namespace stonecutter::bench
