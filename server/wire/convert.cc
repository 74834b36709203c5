#include "wire/convert.h"

#include <utility>

namespace stonecutter::wire {
namespace {

using Points = google::protobuf::RepeatedPtrField<v1::Point>;
namespace birds = rules::birds;
namespace shapes = rules::shapes;

// Whatever the rules have checked or worked out fits.
std::int32_t narrow(rules::Int value) { return static_cast<std::int32_t>(value); }

tl::unexpected<rules::Fault> fault(std::string field, std::string problem) {
  return tl::unexpected(rules::Fault{std::move(field), std::move(problem)});
}

rules::Vec read(const v1::Point& point) { return {point.x(), point.y()}; }

shapes::Polygon read(const Points& points) {
  shapes::Polygon polygon;
  for (const v1::Point& point : points) polygon.push_back(read(point));
  return polygon;
}

birds::Level read(const v1::BirdsLevel& message) {
  birds::Level level;
  for (const v1::Bird& bird : message.birds()) {
    level.birds.push_back({bird.x(), bird.y(), bird.speed(), bird.left(), bird.right()});
  }
  return level;
}

shapes::Level read(const v1::ShapesLevel& level) {
  return {read(level.start()), read(level.goal()), level.par(), level.rotate(), level.scale()};
}

birds::Shot read(const v1::Shot& shot) { return {shot.release_tick(), {shot.vx(), shot.vy()}}; }

shapes::Cuts read(const v1::Cuts& message) {
  shapes::Cuts cuts{
      {}, message.rotation(), message.scale() == 0 ? shapes::kUnitScale : message.scale()};
  for (const v1::Line& line : message.lines())
    cuts.lines.push_back({read(line.a()), read(line.b())});
  return cuts;
}

void write(rules::Vec vec, v1::Point& point) {
  point.set_x(narrow(vec.x));
  point.set_y(narrow(vec.y));
}

void write(const shapes::Polygon& polygon, Points& points) {
  for (const rules::Vec vertex : polygon) write(vertex, *points.Add());
}

void write(const birds::Level& level, v1::Level& message) {
  for (const birds::Bird& bird : level.birds) {
    v1::Bird& own = *message.mutable_birds()->add_birds();
    own.set_x(narrow(bird.x));
    own.set_y(narrow(bird.y));
    own.set_speed(narrow(bird.speed));
    own.set_left(narrow(bird.left));
    own.set_right(narrow(bird.right));
  }
}

void write(const shapes::Level& level, v1::Level& message) {
  v1::ShapesLevel& own = *message.mutable_shapes();
  write(level.start, *own.mutable_start());
  write(level.goal, *own.mutable_goal());
  own.set_par(narrow(level.par));
  own.set_rotate(level.rotate);
  own.set_scale(level.scale);
}

void write(const birds::Shot& shot, v1::Move& message) {
  v1::Shot& own = *message.mutable_shot();
  own.set_release_tick(narrow(shot.release_tick));
  own.set_vx(narrow(shot.velocity.x));
  own.set_vy(narrow(shot.velocity.y));
}

void write(const shapes::Cuts& cuts, v1::Move& message) {
  v1::Cuts& own = *message.mutable_cuts();
  for (const shapes::Line& line : cuts.lines) {
    v1::Line& added = *own.add_lines();
    write(line.a, *added.mutable_a());
    write(line.b, *added.mutable_b());
  }
  own.set_rotation(narrow(cuts.rotation));
  own.set_scale(narrow(cuts.scale));
}

void write(const birds::Verdict& verdict, v1::Outcome& outcome) {
  for (const birds::Hit& hit : verdict.hits) {
    v1::Hit& added = *outcome.add_hits();
    added.set_bird(narrow(hit.bird));
    added.set_tick(narrow(hit.tick));
  }
}

void write(const shapes::Verdict& verdict, v1::Outcome& outcome) {
  outcome.set_difference(narrow(verdict.difference));
  outcome.set_perfect(verdict.perfect);
  write(verdict.piece, *outcome.mutable_piece());
}

template <typename Message>
Message written(const auto& alternatives) {
  Message message;
  std::visit([&](const auto& own) { write(own, message); }, alternatives);
  return message;
}

}  // namespace

Parsed<rules::Game> game_from(v1::Game game) {
  for (const rules::Game known : rules::kGames) {
    if (to_message(known) == game) return known;
  }
  return fault("", "must be GAME_BIRDS or GAME_SHAPES");
}

Parsed<rules::Puzzle> puzzle_from(const v1::Level& level) {
  if (level.rules_version() != 0 && level.rules_version() != rules::kRulesVersion) {
    return fault("rulesVersion",
                 "must be 1 or left out, not " + std::to_string(level.rules_version()));
  }
  if (!level.has_birds() && !level.has_shapes()) return fault("", "must hold birds or shapes");
  rules::Puzzle puzzle =
      level.has_birds() ? rules::Puzzle(read(level.birds())) : read(level.shapes());
  if (auto invalid = rules::tidy(puzzle)) return tl::unexpected(std::move(*invalid));
  return puzzle;
}

Parsed<rules::Move> move_from(const v1::Move& move) {
  if (move.has_skip()) return rules::Command::kSkip;
  if (move.has_robot()) return rules::Command::kRobot;
  if (move.has_resign()) return rules::Command::kResign;
  if (auto attempt = try_from(move)) return std::move(*attempt);
  return fault("", "must hold one of shot, cuts, skip, robot and resign");
}

Parsed<rules::Try> try_from(const v1::Move& move) {
  if (move.has_shot()) return read(move.shot());
  if (move.has_cuts()) return read(move.cuts());
  return fault("", "must hold a shot or cuts");
}

v1::Game to_message(rules::Game game) { return static_cast<v1::Game>(game); }

v1::Level to_message(const rules::Puzzle& puzzle) {
  auto level = written<v1::Level>(puzzle);
  level.set_rules_version(rules::kRulesVersion);
  return level;
}

v1::Move to_message(const rules::Try& attempt) { return written<v1::Move>(attempt); }

v1::Move to_message(rules::Command command) {
  v1::Move move;
  if (command == rules::Command::kSkip) move.mutable_skip();
  if (command == rules::Command::kRobot) move.mutable_robot();
  if (command == rules::Command::kResign) move.mutable_resign();
  return move;
}

v1::Outcome to_message(const rules::Verdict& verdict) {
  auto outcome = written<v1::Outcome>(verdict.detail);
  outcome.set_won(verdict.won);
  *outcome.mutable_played() = to_message(verdict.played);
  return outcome;
}

}  // namespace stonecutter::wire
