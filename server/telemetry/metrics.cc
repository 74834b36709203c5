#include "telemetry/metrics.h"

#include <prometheus/text_serializer.h>

#include "telemetry/family.h"
#include "telemetry/process.h"

namespace stonecutter::telemetry {
namespace {

using prometheus::Counter;
using prometheus::Gauge;
using prometheus::Histogram;

struct Metrics {
  std::vector<AnyFamily*> all;
  std::vector<double> times{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                            0.1,    0.25,  0.5,    1,     2.5,  10};

  Family<Counter, 2> calls{all, "stonecutter_calls_total", "Calls begun.", {"method", "protocol"}};
  Family<Counter, 3> errors{
      all, "stonecutter_errors_total", "Calls refused or failed.", {"method", "code", "reason"}};
  Family<Histogram, 1> call_time{all,
                                 "stonecutter_call_duration_seconds",
                                 "From a request's arrival to its reply. Streams are left out.",
                                 {"method"},
                                 times};
  Family<Gauge> open_calls{all, "stonecutter_calls_in_flight", "Calls being answered."};
  Family<Gauge> open_streams{all, "stonecutter_streams_in_flight", "Streams being sent."};

  Family<Counter, 2> connections{
      all, "stonecutter_connections_total", "Connections that arrived.", {"listener", "outcome"}};
  Family<Gauge> open_connections{all, "stonecutter_http_connections", "Open HTTP connections."};
  Family<Gauge> connection_limit{all, "stonecutter_connection_limit",
                                 "The process_open_fds at which new connections are refused."};
  Family<Gauge> ready{all, "stonecutter_ready", "1 while /readyz says so, or else 0."};
  Family<Counter> clock_steps{all, "stonecutter_clock_steps_total",
                              "Times that the clock was set, by two seconds or more."};
  Family<Gauge> certificate_expiry{all, "stonecutter_certificate_expiry_time_seconds",
                                   "When the certificate in use ends, in Unix time; 0 with none."};
  Family<Counter> certificate_failures{all, "stonecutter_certificate_failures_total",
                                       "New certificate files that could not be used."};
  Family<Gauge> identity_keys_failing{
      all, "stonecutter_identity_keys_failing",
      "1 if the identity provider's keys could not be read last time."};

  Family<Histogram> commit_time{all,
                                "stonecutter_commit_duration_seconds",
                                "How long a durable transaction took.",
                                {},
                                times};
  Family<Histogram> commit_size{all,
                                "stonecutter_commit_group_size",
                                "Commits that shared one transaction.",
                                {},
                                {1, 2, 4, 8, 16, 32, 64, 128, 256, 512}};
  Family<Counter> store_failures{all, "stonecutter_store_failures_total",
                                 "Reads and writes that the database could not do."};
  Family<Gauge, 1> queue_depth{all, "stonecutter_queue_depth", "Work waiting.", {"queue"}};

  Family<Counter, 3> moves{
      all, "stonecutter_moves_total", "Moves stored.", {"game", "mode", "verdict"}};
  Family<Counter, 2> flags{
      all, "stonecutter_flagged_runs_total", "Runs that look like a program's.", {"game", "cause"}};
  Family<Gauge> learner_lag{all, "stonecutter_learner_lag_seconds",
                            "The age of the oldest move that the learner has yet to see."};
  Family<Gauge, 3> stock{all,
                         "stonecutter_stock_levels",
                         "Levels in stock, by the lowest difficulty of their band.",
                         {"game", "use", "band"}};
  Family<Counter, 2> races{
      all, "stonecutter_races_total", "Races that reached a state.", {"game", "state"}};
  Family<Gauge> race_watchers{all, "stonecutter_race_watchers", "Open WatchRace streams."};
  Family<Counter, 1> reserve_shortages{
      all,
      "stonecutter_reserve_shortages_total",
      "Races, daily challenges and playlists that found too few unseen levels.",
      {"game"}};

  Family<Counter, 1> program_starts{all,
                                    "stonecutter_game_program_starts_total",
                                    "Processes of a game program that started.",
                                    {"game"}};
  Family<Counter, 2> program_failures{all,
                                      "stonecutter_game_program_failures_total",
                                      "Processes of a game program that broke down.",
                                      {"game", "cause"}};
};

// Never destroyed: other threads may still count as the process exits.
Metrics& metrics() {
  static auto* const shared = new Metrics;
  return *shared;
}

Gauge& gauge_of(Open::Kind kind) {
  static const std::array gauges{&metrics().open_calls.of({}), &metrics().open_streams.of({}),
                                 &metrics().open_connections.of({})};
  return *gauges.at(static_cast<std::size_t>(kind));
}

}  // namespace

void observe_commit(Seconds time, std::size_t commits_in_group) {
  metrics().commit_time.of({}).Observe(time.count());
  metrics().commit_size.of({}).Observe(static_cast<double>(commits_in_group));
}

void count_store_failure() { metrics().store_failures.of({}).Increment(); }

void set_queue_depth(std::string_view queue, std::int64_t depth) {
  metrics().queue_depth.of({queue}).Set(static_cast<double>(depth));
}

void count_move(std::string_view game, std::string_view mode, std::string_view verdict) {
  metrics().moves.of({game, mode, verdict}).Increment();
}

void count_flag(std::string_view game, std::string_view cause, int count) {
  metrics().flags.of({game, cause}).Increment(count);
}

void set_learner_lag(Seconds lag) { metrics().learner_lag.of({}).Set(lag.count()); }

void set_stock(std::string_view game, std::string_view use, int band_lowest, int levels) {
  metrics().stock.of({game, use, std::to_string(band_lowest)}).Set(levels);
}

void count_race(std::string_view game, std::string_view state) {
  metrics().races.of({game, state}).Increment();
}

void set_race_watchers(std::int64_t watchers) {
  metrics().race_watchers.of({}).Set(static_cast<double>(watchers));
}

void count_reserve_shortage(std::string_view game, int count) {
  metrics().reserve_shortages.of({game}).Increment(count);
}

void count_program_start(std::string_view game) { metrics().program_starts.of({game}).Increment(); }

void count_program_failure(std::string_view game, std::string_view cause, int count) {
  metrics().program_failures.of({game, cause}).Increment(count);
}

void count_call(std::string_view method, std::string_view protocol) {
  metrics().calls.of({method, protocol}).Increment();
}

void count_error(std::string_view method, std::string_view code, std::string_view reason) {
  metrics().errors.of({method, code, reason}).Increment();
}

void observe_call(std::string_view method, Seconds time) {
  metrics().call_time.of({method}).Observe(time.count());
}

void count_connection(std::string_view listener, std::string_view outcome) {
  metrics().connections.of({listener, outcome}).Increment();
}

void set_connection_limit(int connections) { metrics().connection_limit.of({}).Set(connections); }

void set_ready(bool ready) { metrics().ready.of({}).Set(ready ? 1 : 0); }

void count_clock_step() { metrics().clock_steps.of({}).Increment(); }

void set_certificate_expiry(std::chrono::sys_seconds time) {
  metrics().certificate_expiry.of({}).Set(Seconds(time.time_since_epoch()).count());
}

void count_certificate_failure() { metrics().certificate_failures.of({}).Increment(); }

void set_identity_keys_failing(bool failing) {
  metrics().identity_keys_failing.of({}).Set(failing ? 1 : 0);
}

Open::Open(Kind kind) : kind_(kind) { gauge_of(kind_).Increment(); }

Open::~Open() { gauge_of(kind_).Decrement(); }

std::string metrics_text() {
  std::vector<prometheus::MetricFamily> families = process_metrics();
  for (AnyFamily* family : metrics().all) families.push_back(family->collect());
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace stonecutter::telemetry
