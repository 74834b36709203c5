#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace stonecutter::bench {

using Values = std::vector<double>;

inline double mean(const Values& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

// Not a number if there are none.
inline double median(Values values) {
  if (values.empty()) return std::nan("");
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Equal values share the mean of their ranks.
inline Values ranks(Values values) {
  Values sorted = values;
  std::ranges::sort(sorted);
  for (double& value : values) {
    const auto [first, end] = std::ranges::equal_range(sorted, value);
    value = static_cast<double>((first - sorted.begin()) + (end - sorted.begin()) + 1) / 2;
  }
  return values;
}

inline double spearman(const Values& a, const Values& b) {
  const Values x = ranks(a);
  const Values y = ranks(b);
  const double middle = mean(x);
  const auto moment = [&](const Values& first, const Values& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0, std::plus(),
                              [&](double u, double v) { return (u - middle) * (v - middle); });
  };
  return moment(x, y) / std::sqrt(moment(x, x) * moment(y, y));
}

}  // namespace stonecutter::bench
