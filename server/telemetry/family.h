#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>

// For this room's own use. The library's families allocate on every look-up and are left out of
// the text until they have a series; these do neither.
namespace stonecutter::telemetry {

class AnyFamily {
 public:
  virtual ~AnyFamily() = default;
  virtual prometheus::MetricFamily collect() = 0;
};

template <typename Metric, std::size_t Labels = 0>
class Family final : public AnyFamily {
 public:
  using Values = std::array<std::string_view, Labels>;

  // It joins `all`. Only a histogram has `buckets`.
  Family(std::vector<AnyFamily*>& all, std::string name, std::string help, Values labels = {},
         std::vector<double> buckets = {})
      : head_{std::move(name), std::move(help), Metric::metric_type},
        labels_(labels),
        buckets_(std::move(buckets)) {
    all.push_back(this);
    if constexpr (Labels == 0) of({});
  }

  Metric& of(const Values& values) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = series_.find(values); found != series_.end()) return found->second;
    Key key;
    std::ranges::copy(values, key.begin());
    if constexpr (std::is_same_v<Metric, prometheus::Histogram>) {
      return series_.try_emplace(std::move(key), buckets_).first->second;
    } else {
      return series_[std::move(key)];
    }
  }

  prometheus::MetricFamily collect() override {
    prometheus::MetricFamily family = head_;
    const std::scoped_lock lock(mutex_);
    for (const auto& [values, metric] : series_) {
      auto& sample = family.metric.emplace_back(metric.Collect());
      for (std::size_t i = 0; i < Labels; ++i)
        sample.label.push_back({std::string(labels_[i]), values[i]});
    }
    return family;
  }

 private:
  using Key = std::array<std::string, Labels>;

  struct ByText {
    using is_transparent = void;
    bool operator()(const auto& a, const auto& b) const {
      return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end()) < 0;
    }
  };

  prometheus::MetricFamily head_;
  Values labels_;
  std::vector<double> buckets_;
  std::mutex mutex_;
  std::map<Key, Metric, ByText> series_;
};

}  // namespace stonecutter::telemetry
