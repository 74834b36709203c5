#include "games/program/program.h"

#include <future>

#include <fmt/format.h>
#include <sched.h>

namespace stonecutter::program {
namespace {

// Enough that one write and one read carry all the tries that arrive together.
constexpr std::size_t kTriesInFlight = 64;
constexpr unsigned kMostToolProcesses = 8;
// Anyone may ask for a picture, and everyone else's waits for it.
constexpr std::chrono::milliseconds kLongestDrawing{5'000};

const char* summary_of(Breakdown::Cause cause) {
  switch (cause) {
    case Breakdown::Cause::kCrash:
      return "crashed";
    case Breakdown::Cause::kTimeout:
      return "took too long";
    case Breakdown::Cause::kNoStart:
      return "is not running";
    case Breakdown::Cause::kBusy:
      return "is too busy";
    case Breakdown::Cause::kBadOutput:
    case Breakdown::Cause::kError:
      break;
  }
  return "failed";
}

Judgment judgment_of(tl::expected<Judgment, std::string> reply) {
  return reply ? std::move(*reply) : Judgment{.problem = std::move(reply.error())};
}

// Hands on the reply's result or refusal, or says what is wrong with it.
template <typename T>
std::optional<std::string> read_reply(const Reply& reply, std::string_view method,
                                      T (*read)(const nlohmann::json&), const auto& use) {
  using Read = tl::expected<T, std::string>;
  try {
    return use(reply.refusal ? Read(tl::unexpect, refusal_text(*reply.refusal))
                             : Read(read(reply.result)));
  } catch (const BadResult& bad) {
    return fmt::format("the result of {} {}", method, bad.what());
  }
}

}  // namespace

template <typename T>
Request Program::request(std::string_view method, std::string params,
                         T (*read)(const nlohmann::json&),
                         std::function<void(Answer<Refusable<T>>)> done) const {
  const auto shared = std::make_shared<decltype(done)>(std::move(done));
  const auto take = [=](const Reply& reply) {
    return read_reply(reply, method, read, [&](Refusable<T> answer) {
      (*shared)(Answer<Refusable<T>>(tl::in_place, std::move(answer)));
      return std::nullopt;
    });
  };
  const auto fail = [this, shared](const Breakdown& breakdown) {
    (*shared)(tl::unexpected(
        rules::GameFailure(fmt::format("the program of the game {} {}", description_.name,
                                       summary_of(breakdown.cause)),
                           breakdown.detail, breakdown.retry_after.count())));
  };
  return {method, std::move(params), take, fail};
}

template <typename T>
auto Program::call(Pool& pool, std::string_view method, std::string params,
                   T (*read)(const nlohmann::json&)) -> Refusable<T> {
  using Reading = Answer<Refusable<T>>;
  const auto promise = std::make_shared<std::promise<Reading>>();
  auto future = promise->get_future();
  pool.ask(request<T>(method, std::move(params), read,
                      [promise](Reading answer) { promise->set_value(std::move(answer)); }));
  Reading answer = future.get();
  if (!answer) throw std::move(answer.error());
  return std::move(*answer);
}

Program::Program(const std::filesystem::path& file, Settings settings)
    : file_(std::filesystem::absolute(file)), settings_(std::move(settings)) {
  try {
    // The greeting asks it first. Asking again shows that the program reads on after one request.
    std::ignore = call(tools_, "describe", std::string(kDescribeParams), read_description);
  } catch (const rules::GameFailure& failure) {
    throw std::runtime_error(
        fmt::format("the game program {} did not start: {}", file.string(), failure.detail()));
  }
  described_ = true;
}

Pool::Options Program::pool_options(Launch::Priority priority) {
  const std::chrono::seconds time(settings_.other_seconds);
  const auto on_start = [this] {
    health_.count_start();
    if (settings_.on_start) settings_.on_start(description_.name);
  };
  const auto on_breakdown = [this](const Breakdown& breakdown) {
    if (!described_) return;
    health_.count_failure(breakdown);
    if (settings_.on_failure)
      settings_.on_failure(description_.name, breakdown.cause_name(), breakdown.detail);
  };
  const auto on_line = [this](std::string_view line) {
    if (settings_.on_standard_error) settings_.on_standard_error(description_.name, line);
  };
  return {.launch = {file_, settings_.memory_mib, priority},
          .processes = std::clamp(std::thread::hardware_concurrency(), 1U, kMostToolProcesses),
          .asks_again = settings_.asks_again,
          .time_to_answer = time,
          .time_to_start = time,
          .greeting = std::bind_front(&Program::greeting, this),
          .on_start = on_start,
          .on_breakdown = on_breakdown,
          .on_standard_error = on_line};
}

Pool::Options Program::judging_options(bool for_play) {
  Pool::Options options =
      pool_options(for_play ? Launch::Priority::kNormal : Launch::Priority::kLow);
  options.processes = for_play ? static_cast<std::size_t>(settings_.judges) : 1;
  options.depth = kTriesInFlight;
  options.stays_ready = for_play;
  options.time_to_answer = std::chrono::milliseconds(settings_.judge_milliseconds);
  return options;
}

Pool::Options Program::drawing_options() {
  Pool::Options options = pool_options(Launch::Priority::kLow);
  options.processes = 1;
  options.time_to_answer = std::min(options.time_to_answer, kLongestDrawing);
  return options;
}

Program::Stamp Program::stamp() const {
  std::error_code absent;
  return {std::filesystem::last_write_time(file_, absent),
          std::filesystem::file_size(file_, absent)};
}

// A process may start long after the first, from a file that has been edited or replaced.
std::vector<Request> Program::greeting() {
  std::vector<Request> requests{{"describe", std::string(kDescribeParams),
                                 std::bind_front(&Program::take_description, this)}};
  if (stamp() == first_stamp_) return requests;
  const std::scoped_lock lock(mutex_);
  for (const auto& [params, before] : remembered_) {
    const auto compare = [before](Refusable<Judgment> now) -> std::optional<std::string> {
      if (judgment_of(std::move(now)).has_verdict_of(before)) return std::nullopt;
      return "its file has changed, and it now judges differently under the same version";
    };
    requests.push_back({"judge", params, [compare](const Reply& reply) {
                          return read_reply(reply, "judge", read_judgment, compare);
                        }});
  }
  return requests;
}

std::optional<std::string> Program::take_description(const Reply& reply) {
  const auto compare = [&](Refusable<Description> own) -> std::optional<std::string> {
    if (!own) return "it refused to describe itself";
    if (description_.name.empty()) description_ = *own;
    if (own->name == description_.name && own->version == description_.version) return std::nullopt;
    return fmt::format("it is now version {} of {}, which takes a restart of the server",
                       own->version, own->name);
  };
  return read_reply(reply, "describe", read_description, compare);
}

void Program::remember(const std::string& params, const Judgment& judgment) {
  const std::scoped_lock lock(mutex_);
  if (left_to_remember_ == 0) return;
  --left_to_remember_;
  remembered_.emplace_back(params, judgment);
}

tl::expected<std::string, std::string> Program::validate(const std::string& level) {
  return call(tools_, "validate", level_params(level), read_level);
}

Judgment Program::judge(const std::string& level, const std::string& attempt) {
  return judgment_of(call(tools_, "judge", level_params(level, &attempt), read_judgment));
}

std::optional<Generated> Program::generate(int difficulty, std::uint64_t seed) {
  Pool& pool = sched_getscheduler(0) == SCHED_IDLE ? idle_tools_ : tools_;
  return call(pool, "generate", generate_params(difficulty, seed), read_generated)
      .value_or(std::nullopt);
}

std::optional<Solved> Program::solve(const std::string& level) {
  return call(tools_, "solve", level_params(level), read_solved).value_or(std::nullopt);
}

tl::expected<std::string, std::string> Program::draw(const std::string& level,
                                                     const std::string* attempt) {
  return call(tools_, "draw", level_params(level, attempt), read_picture);
}

void Program::judge_later(const std::string& level, const std::string& attempt, bool apart,
                          std::function<void(Answer<Judgment>)> done) {
  std::string params = level_params(level, &attempt);
  auto on_answer = [this, kept = !apart && left_to_remember_ > 0 ? params : std::string(),
                    done = std::move(done)](Answer<Refusable<Judgment>> answer) {
    if (!answer) return done(tl::unexpected(std::move(answer.error())));
    Judgment judgment = judgment_of(std::move(*answer));
    health_.count_verdict();
    if (!kept.empty()) remember(kept, judgment);
    done(std::move(judgment));
  };
  (apart ? judges_apart_ : judges_)
      .ask(request<Judgment>("judge", std::move(params), read_judgment, std::move(on_answer)));
}

void Program::draw_later(const std::string& level, const std::string* attempt,
                         std::function<void(Answer<Picture>)> done) {
  const std::string params = level_params(level, attempt);
  const auto on_picture = [done](Answer<Refusable<std::string>> answer) {
    if (!answer) return done(tl::unexpected(std::move(answer.error())));
    done(Picture{.svg = std::move(*answer).value_or("")});
  };
  Request drawing = request<std::string>("draw", params, read_picture, on_picture);
  if (attempt == nullptr) return drawers_.ask(std::move(drawing));
  auto on_verdict = [this, drawing = std::move(drawing),
                     done = std::move(done)](Answer<Refusable<Judgment>> answer) {
    if (!answer) return done(tl::unexpected(std::move(answer.error())));
    std::string problem = judgment_of(std::move(*answer)).problem;
    if (!problem.empty()) return done(Picture{.problem = std::move(problem)});
    drawers_.ask(drawing);
  };
  drawers_.ask(request<Judgment>("judge", params, read_judgment, std::move(on_verdict)));
}

rules::ProgramHealth Program::health() const {
  rules::ProgramHealth health = health_.so_far();
  health.failing = judges_.is_failing();
  for (const Pool* pool : {&judges_, &judges_apart_, &drawers_, &tools_, &idle_tools_})
    health.processes += pool->processes_running();
  return health;
}

void Program::stop_tools() {
  drawers_.stop();
  tools_.stop();
  idle_tools_.stop();
}

}  // namespace stonecutter::program
