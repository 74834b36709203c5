#include "service/chores/chores.h"

#include <algorithm>
#include <string>

#include <boost/asio/this_coro.hpp>

#include "service/support/refusal.h"
#include "telemetry/log.h"

namespace stonecutter::service {

void Chores::add(const char* name, std::chrono::milliseconds rest, Step step) {
  Chore& chore = chores_.emplace_back();
  chore.name = name;
  chore.rest = rest;
  chore.step = std::move(step);
}

Task<> Chores::start() {
  const auto loop = co_await boost::asio::this_coro::executor;
  for (Chore& chore : chores_) spawn(loop, repeat(chore));
}

void Chores::stop() {
  stopping_ = true;
  for (Chore& chore : chores_) chore.stopped.notify();
}

Task<> Chores::repeat(Chore& chore) {
  using namespace std::chrono;
  for (milliseconds pause = chore.rest; !co_await chore.stopped.wait(pause) && !stopping_;) {
    const auto began = steady_clock::now();
    pause = std::max<milliseconds>(chore.rest, seconds(1));
    try {
      // Between slices it leaves the store alone for as long as it had it.
      pause = co_await chore.step()
                  ? std::min(chore.rest, floor<milliseconds>(steady_clock::now() - began))
                  : chore.rest;
    } catch (const Refusal& refusal) {
      // The store has logged its own failure, and overload passes.
      telemetry::log_debug(refusal.what());
    } catch (const std::exception& error) {
      telemetry::log(telemetry::Severity::kError, "a chore failed",
                     {{"chore", chore.name}, {"cause", error.what()}});
    }
  }
}

}  // namespace stonecutter::service
