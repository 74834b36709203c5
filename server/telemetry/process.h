#pragma once

#include <vector>

#include <prometheus/metric_family.h>

namespace stonecutter::telemetry {

// The process_* figures that Prometheus's own clients report, as they are now.
std::vector<prometheus::MetricFamily> process_metrics();

}  // namespace stonecutter::telemetry
