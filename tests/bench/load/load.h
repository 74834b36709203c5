#pragma once

#include <functional>
#include <vector>

#include <boost/asio/io_context.hpp>

#include "bench/load/caller.h"
#include "bench/table.h"

namespace stonecutter::bench {

struct Latencies {
  std::vector<double> milliseconds;

  void add_since(Stopwatch::time_point start);
  double percentile(double share);
};

// One thread of load, on whatever server its connections lead to.
class Load {
 public:
  using Callers = std::vector<Caller>;
  // Makes one call on the connection of that index, and says whether it was served.
  using Step = std::function<Task<bool>(Callers&, std::size_t)>;

  [[nodiscard]] Callers connect(const std::string& url, Protocol protocol, std::size_t count,
                                const std::string& source = {});

  // Runs `work(0)` to `work(count - 1)` side by side, and throws what the first to fail threw.
  void for_each(std::size_t count, const std::function<Task<>(std::size_t)>& work);
  // Runs one task to its end.
  void run(Task<> task) {
    for_each(1, [&](std::size_t) { return std::move(task); });
  }
  template <typename T>
  T run(Task<T> task) {
    T result;
    run(into(result, std::move(task)));
    return result;
  }
  // Each connection calls again as soon as it is answered. Returns the calls served a second.
  double flat_out(Callers callers, const Step& step, Seconds time);
  // Each calls on a schedule, `rate` a second in all. A call's latency counts from when it was due,
  // so a stall is charged to every call that it delays. Returns how many were refused.
  std::size_t at_rate(Callers& callers, const Step& step, double rate, Seconds time,
                      Latencies& served);

 private:
  template <typename T>
  static Task<> into(T& result, Task<T> task) {
    result = co_await std::move(task);
  }

  boost::asio::io_context loop_{1};
};

Task<> pause_until(Stopwatch::time_point time);
Task<> pause_for(Seconds time);
Stopwatch::time_point after(Stopwatch::time_point start, Seconds time);

}  // namespace stonecutter::bench
