// Judges the cases on standard input, checks each against its recorded outcome, and prints one
// signature of all that the rules worked out. It needs only the rules, so it builds anywhere.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <string>

#include <nlohmann/json.hpp>

#include "games/birds/rules/game.h"
#include "games/shapes/rules/game.h"
#include "rules/run/mode.h"
#include "rules/run/run.h"

namespace stonecutter::rules {
namespace {

using Json = nlohmann::json;

Vec vec_in(const Json& point) { return {point.at("x"), point.at("y")}; }
Json json_of(Vec point) { return {{"x", point.x}, {"y", point.y}}; }

shapes::Polygon polygon_in(const Json& points) {
  shapes::Polygon polygon;
  for (const Json& point : points) polygon.push_back(vec_in(point));
  return polygon;
}

Puzzle puzzle_in(const Json& level) {
  if (level.contains("shapes")) {
    const Json& own = level["shapes"];
    return shapes::ShapesPuzzle{polygon_in(own.at("start")), polygon_in(own.at("goal")),
                                own.at("par"), own.at("rotate"), own.at("scale")};
  }
  birds::BirdsPuzzle own;
  for (const Json& bird : level.at("birds").at("birds")) {
    own.birds.push_back(
        {bird.at("x"), bird.at("y"), bird.at("speed"), bird.at("left"), bird.at("right")});
  }
  return own;
}

Try try_in(const Json& move) {
  if (move.contains("shot")) {
    const Json& shot = move["shot"];
    return birds::Shot{shot.at("releaseTick"), {shot.at("vx"), shot.at("vy")}};
  }
  const Json& given = move.at("cuts");
  shapes::Cuts cuts{{}, given.at("rotation"), given.at("scale")};
  for (const Json& line : given.at("lines"))
    cuts.lines.push_back({vec_in(line.at("a")), vec_in(line.at("b"))});
  return cuts;
}

Json outcome_of(const Verdict& verdict, const Json& move) {
  Json outcome{{"won", verdict.won},    {"points", 0},     {"played", move},
               {"hits", Json::array()}, {"difference", 0}, {"perfect", false},
               {"piece", Json::array()}};
  if (verdict.detail.holds<birds::Hits>()) {
    const auto& played = verdict.played.as<birds::Shot>();
    outcome["played"]["shot"] = {
        {"releaseTick", played.release_tick}, {"vx", played.velocity.x}, {"vy", played.velocity.y}};
    for (const birds::Hit& hit : verdict.detail.as<birds::Hits>())
      outcome["hits"].push_back({{"bird", hit.bird}, {"tick", hit.tick}});
  }
  if (verdict.detail.holds<shapes::CutsResult>()) {
    const auto& own = verdict.detail.as<shapes::CutsResult>();
    outcome["difference"] = own.difference;
    outcome["perfect"] = own.perfect;
    for (const Vec vertex : own.piece) outcome["piece"].push_back(json_of(vertex));
  }
  return outcome;
}

// 64-bit FNV-1a.
class Signature {
 public:
  void add(const std::string& bytes) {
    for (const char byte : bytes)
      value_ = (value_ ^ static_cast<unsigned char>(byte)) * 0x100'0000'01b3U;
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xcbf2'9ce4'8422'2325U;
};

// The case's outcome, or the field for which it is refused.
Json replay(const Json& given, Signature& signature) {
  Puzzle puzzle = puzzle_in(given.at("level"));
  if (const Check fault = tidy(puzzle)) return fault->within("level").field;
  signature.add(canonical_bytes(puzzle));
  const Try attempt = try_in(given.at("move"));
  if (const Check fault = check(puzzle, attempt)) return fault->within("move").field;
  return outcome_of(judge(puzzle, attempt, given.at("assist")), given["move"]);
}

// So that the signature also changes with the rules of the run: a long walk through its states.
void walk_runs(Signature& signature) {
  constexpr std::array kCommands{Command::kSkip, Command::kRobot, Command::kResign};
  RunState state;
  for (int i = 0; i < 20'000; ++i) {
    const std::uint64_t dice = signature.value() >> 20;
    // A miss, a win, or a win over par.
    const std::uint64_t result = dice % 5 % 3;
    Event event = result == 0 ? Event::kMiss : Event::kWin;
    if (const Command command = kCommands[dice / 5 % 3];
        dice % 7 == 0 && !why_refused(kEndlessFormat, state, command))
      event = event_of(command);
    const Step taken = step(kEndlessFormat, state, event, i % (kMaxDifficulty + 1),
                            event == Event::kWin && result == 2 ? shapes::kPercentOverPar : 100);
    state = taken.next;
    signature.add(
        Json{state.phase, state.tries, state.robots, state.score, taken.deals_level, i}.dump());
  }
}

bool read_line(std::string& line) {
  line.clear();
  for (int byte = 0; (byte = std::getchar()) != EOF && byte != '\n';)
    line.push_back(static_cast<char>(byte));
  return !line.empty();
}

}  // namespace
}  // namespace stonecutter::rules

int main() {
  namespace rules = stonecutter::rules;
  rules::Signature signature;
  int cases = 0;
  int wrong = 0;
  for (std::string line; rules::read_line(line); ++cases) {
    const auto given = rules::Json::parse(line);
    const rules::Json found = rules::replay(given, signature);
    signature.add(found.dump());
    if (found == given.at(given.contains("refused") ? "refused" : "outcome")) continue;
    std::printf("%s gives %s\n", given.at("name").dump().c_str(), found.dump().c_str());
    ++wrong;
  }
  rules::walk_runs(signature);
  std::printf("rules %d: %d cases, signature %016" PRIx64 "\n",
              std::max(stonecutter::birds::game().version(), stonecutter::shapes::game().version()),
              cases, signature.value());
  return wrong == 0 ? 0 : 1;
}
