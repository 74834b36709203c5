#include "bench/load/load.h"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace stonecutter::bench {

void Latencies::add_since(Stopwatch::time_point start) {
  milliseconds.push_back(1'000 * Seconds(Stopwatch::now() - start).count());
}

double Latencies::percentile(double share) {
  std::ranges::sort(milliseconds);
  return milliseconds.at(
      static_cast<std::size_t>(share * static_cast<double>(milliseconds.size() - 1)));
}

Load::Callers Load::connect(const std::string& url, Protocol protocol, std::size_t count,
                            const std::string& source) {
  Callers callers;
  while (callers.size() < count) callers.emplace_back(loop_.get_executor(), url, protocol, source);
  return callers;
}

void Load::for_each(std::size_t count, const std::function<Task<>(std::size_t)>& work) {
  for (std::size_t i = 0; i < count; ++i) {
    boost::asio::co_spawn(loop_, work(i), [](const std::exception_ptr& failure) {
      if (failure) std::rethrow_exception(failure);
    });
  }
  loop_.restart();
  loop_.run();
}

// NOLINTBEGIN(cppcoreguidelines-avoid-capturing-lambda-coroutines): they end within `for_each`
double Load::flat_out(Callers callers, const Step& step, Seconds time) {
  const auto start = Stopwatch::now();
  double served = 0;
  for_each(callers.size(), [&](std::size_t i) -> Task<> {
    while (Stopwatch::now() < after(start, time)) {
      if (co_await step(callers, i)) ++served;
    }
  });
  return served / Seconds(Stopwatch::now() - start).count();
}

std::size_t Load::at_rate(Callers& callers, const Step& step, double rate, Seconds time,
                          Latencies& served) {
  const auto start = Stopwatch::now();
  std::size_t refused = 0;
  for_each(callers.size(), [&](std::size_t i) -> Task<> {
    for (auto call = static_cast<double>(i); call < rate * time.count();
         call += static_cast<double>(callers.size())) {
      const auto due = after(start, Seconds(call / rate));
      co_await pause_until(due);
      if (co_await step(callers, i)) {
        served.add_since(due);
      } else {
        ++refused;
      }
    }
  });
  return refused;
}
// NOLINTEND(cppcoreguidelines-avoid-capturing-lambda-coroutines)

Task<> pause_until(Stopwatch::time_point time) {
  boost::asio::steady_timer timer(co_await boost::asio::this_coro::executor, time);
  co_await timer.async_wait(boost::asio::use_awaitable);
}

Task<> pause_for(Seconds time) { return pause_until(after(Stopwatch::now(), time)); }

Stopwatch::time_point after(Stopwatch::time_point start, Seconds time) {
  return start + std::chrono::duration_cast<Stopwatch::duration>(time);
}

}  // namespace stonecutter::bench
