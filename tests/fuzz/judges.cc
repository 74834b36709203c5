// An input is a row of 32-bit numbers, so that a changed byte moves a point and breaks no format.
#include <algorithm>
#include <cstring>
#include <fstream>

#include <google/protobuf/util/json_util.h>

#include "fuzz/targets.h"
#include "stonecutter/v1/level_service.pb.h"
#include "support/built_in_codecs.h"

namespace stonecutter::fuzz {
namespace {

using rules::Int;

class Numbers {
 public:
  explicit Numbers(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool has(std::size_t count) const { return bytes_.size() >= 4 * count; }

  Int next() {
    std::int32_t number = 0;
    if (!has(1)) return 0;
    std::memcpy(&number, bytes_.data(), 4);
    bytes_.remove_prefix(4);
    return number;
  }

  rules::Vec point() { return {next(), next()}; }

  shapes::Polygon polygon() {
    shapes::Polygon points;
    for (Int left = next(); left > 0 && has(2); --left) points.push_back(point());
    return points;
  }

 private:
  std::string_view bytes_;
};

void put(std::string& bytes, std::initializer_list<Int> numbers) {
  for (const Int number : numbers) {
    const auto narrow = static_cast<std::int32_t>(number);
    bytes.append(reinterpret_cast<const char*>(&narrow), 4);
  }
}

// Null unless both are valid.
std::optional<rules::Verdict> judged(rules::Puzzle& puzzle, const rules::Try& attempt,
                                     bool assist) {
  if (rules::tidy(puzzle) || rules::check(puzzle, attempt)) return std::nullopt;
  // A stored level is tidied again by whoever verifies it, and must keep its id.
  rules::Puzzle again = puzzle;
  must_hold(!rules::tidy(again) && again == puzzle);
  return rules::judge(puzzle, attempt, assist);
}

bool judge_birds(std::string_view input) {
  Numbers numbers(input);
  const bool assist = numbers.next() % 2 != 0;
  const birds::Shot shot{numbers.next(), numbers.point()};
  birds::BirdsPuzzle level;
  while (numbers.has(5)) {
    level.birds.push_back(
        {numbers.next(), numbers.next(), numbers.next(), numbers.next(), numbers.next()});
  }
  rules::Puzzle puzzle = level;
  const auto verdict = judged(puzzle, shot, assist);
  if (!verdict) return false;
  const auto& hits = verdict->detail.as<birds::Hits>();
  must_hold(verdict->won == (hits.size() == level.birds.size()));
  must_hold(std::ranges::is_sorted(hits, {}, &birds::Hit::tick));
  must_hold(verdict->played.as<birds::Shot>() == shot || (assist && verdict->won));
  must_hold(!rules::check(puzzle, verdict->played));
  must_hold(rules::judge(puzzle, verdict->played, false).won == verdict->won);
  return true;
}

bool judge_shapes(std::string_view input) {
  Numbers numbers(input);
  rules::Puzzle puzzle = shapes::ShapesPuzzle{numbers.polygon(), numbers.polygon(), numbers.next(),
                                              numbers.next() != 0, numbers.next() != 0};
  shapes::Cuts cuts{{}, numbers.next(), numbers.next()};
  while (numbers.has(4)) cuts.lines.push_back({numbers.point(), numbers.point()});
  const auto verdict = judged(puzzle, cuts, false);
  if (!verdict) return false;
  const auto& detail = verdict->detail.as<shapes::CutsResult>();
  must_hold(shapes::is_simple(detail.piece) && shapes::doubled_area(detail.piece) > 0);
  must_hold(detail.piece.size() <= shapes::kMaxPieceVertices);
  must_hold(detail.difference >= 0 && (detail.won || !detail.perfect));
  must_hold(!detail.won || detail.difference <= shapes::kWinningDifference);
  return true;
}

std::string input_of(const birds::BirdsPuzzle& level, const rules::Try& attempt, bool assist) {
  const auto& shot = attempt.as<birds::Shot>();
  std::string bytes;
  put(bytes, {assist ? 1 : 0, shot.release_tick, shot.velocity.x, shot.velocity.y});
  for (const birds::Bird& bird : level.birds)
    put(bytes, {bird.x, bird.y, bird.speed, bird.left, bird.right});
  return bytes;
}

std::string input_of(const shapes::ShapesPuzzle& level, const rules::Try& attempt, bool) {
  const auto& cuts = attempt.as<shapes::Cuts>();
  std::string bytes;
  for (const shapes::Polygon& polygon : {level.start, level.goal}) {
    put(bytes, {std::ssize(polygon)});
    for (const rules::Vec point : polygon) put(bytes, {point.x, point.y});
  }
  put(bytes, {level.par, level.rotate ? 1 : 0, level.scale ? 1 : 0, cuts.rotation, cuts.scale});
  for (const auto& [a, b] : cuts.lines) put(bytes, {a.x, a.y, b.x, b.y});
  return bytes;
}

// The first vectors are the awkward cases, and the rest are random.
template <typename Own>
Inputs seeds_from_vectors(const std::string& game) {
  Inputs seeds;
  std::ifstream file("tests/vectors/" + game + ".jsonl");
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  for (std::string line; seeds.size() < 200 && std::getline(file, line);) {
    v1::CheckMoveRequest vector;
    must_hold(google::protobuf::util::JsonStringToMessage(line, &vector, options).ok());
    const rules::Puzzle puzzle = test::puzzle_from(vector.level()).value();
    const rules::Try attempt = test::codec_of(puzzle).try_from(vector.move()).value();
    seeds.push_back(input_of(puzzle.value.as<Own>(), attempt, vector.assist()));
  }
  return seeds;
}

}  // namespace

Target birds_judge() {
  return {judge_birds, [] { return seeds_from_vectors<birds::BirdsPuzzle>("birds"); }};
}

Target shapes_judge() {
  return {judge_shapes, [] { return seeds_from_vectors<shapes::ShapesPuzzle>("shapes"); }};
}

}  // namespace stonecutter::fuzz
