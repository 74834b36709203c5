#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "stonecutter/error.h"
#include "stonecutter/v1/play_service.pb.h"

// The server's own rules, on the messages that the SDK returns, with no network. Link
// stonecutter::rules. A level or a move that is not valid gives the error that the server would.
namespace stonecutter::predict {

// What CheckMove would say of a shot or of cuts.
Result<v1::Outcome> judge(const v1::Level& level, const v1::Move& move, bool assist = false);
// What SubmitMove would say, but for the points: with the progress's aim assist and a run's limit
// on cuts. A skip, a robot, a resignation or a restart is no try, and is refused as one: the
// progress says whether the server would take it.
Result<v1::Outcome> judge(const v1::Progress& progress, const v1::Move& move);

// Lengths are in the arena's units, from the bottom left.
inline constexpr int kArenaWidth = 1'600'000;
inline constexpr int kArenaHeight = 900'000;
inline constexpr int kSlingshotX = 150'000;
inline constexpr int kSlingshotY = 150'000;
inline constexpr int kTicksPerSecond = 120;
inline constexpr int kLastReleaseTick = 7'200;
inline constexpr int kMaxLaunchSpeed = 14'500;

struct Body {
  enum class State : std::uint8_t { kFlying, kFalling, kGone };

  int x = 0;
  int y = 0;
  int vx = 0;
  int vy = 0;
  int radius = 0;
  State state = State::kFlying;
};

// The birds at a tick, from 0, while the player aims.
Result<std::vector<Body>> birds_at(const v1::Level& level, int tick);

// A stone's flight, for animation. Aim assist may change a shot, so fly the outcome's `played`.
class Flight {
 public:
  static Result<Flight> launch(const v1::Level& level, const v1::Shot& shot);

  Flight(Flight&& other) noexcept;
  Flight& operator=(Flight&& other) noexcept;
  ~Flight();

  // Moves on by one tick. False, with nothing changed, once nothing falls or time is up.
  bool step();

  // From the level's tick 0, so it begins at the release.
  [[nodiscard]] int tick() const;
  [[nodiscard]] Body stone() const;
  // In the level's order.
  [[nodiscard]] std::vector<Body> birds() const;
  [[nodiscard]] std::vector<v1::Hit> hits() const;
  [[nodiscard]] bool won() const;

 private:
  struct State;

  explicit Flight(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

// A try at a shapes level, as it is put together. A refused change changes nothing.
class Cutting {
 public:
  static Result<Cutting> begin(const v1::Level& level);

  // The line is in the frame of the piece before rotation and scale. Gives the point of that frame
  // on which what is left has been centred: the origin if the cut changed nothing.
  Result<v1::Point> cut(const v1::Line& line);
  // In tenths of a degree and in thousandths, each from the start.
  Result<void> transform(int rotation, int scale);
  // For practice: in a run a cut is final. False if there is no cut to take back.
  bool undo();

  // To submit.
  [[nodiscard]] const v1::Move& move() const { return move_; }
  // Whether it would win, its `difference`, and the piece before rotation and scale.
  [[nodiscard]] const v1::Outcome& outcome() const { return outcome_; }
  // The piece as it is laid on the goal.
  [[nodiscard]] std::vector<v1::Point> outline() const;
  // Before a run would refuse the move.
  [[nodiscard]] int cuts_left() const;

 private:
  explicit Cutting(v1::Level level) : level_(std::move(level)) {}

  Result<void> become(v1::Move move);

  v1::Level level_;
  v1::Move move_;
  v1::Outcome outcome_;
};

}  // namespace stonecutter::predict
