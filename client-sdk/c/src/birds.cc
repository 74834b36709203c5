#include <cstddef>
#include <limits>
#include <span>

#include "boundary.h"
#include "games/birds/rules/game.h"
#include "turn.h"

namespace stonecutter::c {
namespace {

static_assert(STONECUTTER_ARENA_WIDTH == birds::kArenaWidth &&
              STONECUTTER_ARENA_HEIGHT == birds::kArenaHeight &&
              STONECUTTER_SLINGSHOT_X == birds::kSlingshot.x &&
              STONECUTTER_SLINGSHOT_Y == birds::kSlingshot.y &&
              STONECUTTER_STONE_RADIUS == birds::kStoneRadius &&
              STONECUTTER_BIRD_RADIUS == birds::kBirdRadius &&
              STONECUTTER_TICKS_PER_SECOND == birds::kTicksPerSecond &&
              STONECUTTER_LAST_RELEASE_TICK == birds::kLastReleaseTick &&
              STONECUTTER_MAX_LAUNCH_SPEED == birds::kMaxLaunchSpeed &&
              STONECUTTER_MAX_BIRDS == birds::kMaxBirds &&
              STONECUTTER_MAX_FRAMES == birds::kLongestFlight + 1);
static_assert(STONECUTTER_BODY_FLYING == static_cast<int>(birds::Body::State::kFlying) &&
              STONECUTTER_BODY_FALLING == static_cast<int>(birds::Body::State::kFalling) &&
              STONECUTTER_BODY_GONE == static_cast<int>(birds::Body::State::kGone));

constexpr rules::Int kLargest = std::numeric_limits<std::int32_t>::max();

birds::Bird bird_from(const stonecutter_bird& bird) {
  return {bird.x, bird.y, bird.speed, bird.left, bird.right};
}

rules::Check read(const stonecutter_birds_level& given, birds::BirdsPuzzle& level) {
  if (auto fault =
          rules::check_range("level.count", given.count, birds::kMinBirds, birds::kMaxBirds))
    return fault;
  for (const auto& bird : std::span(given.birds, static_cast<std::size_t>(given.count)))
    level.birds.push_back(bird_from(bird));
  return within("level", birds::tidy(level));
}

rules::Check read(const stonecutter_shot& given, birds::Shot& shot) {
  shot = {given.release_tick, {given.vx, given.vy}};
  return within("shot", birds::check(shot));
}

// Less than a valid level asks, so that an editor can show a bird that is out of place.
rules::Check check_motion(const birds::Bird& bird) {
  if (bird.speed == 0) return std::nullopt;
  if (auto fault = rules::check_range("speed", bird.speed, -kLargest, kLargest)) return fault;
  if (bird.left >= bird.right)
    return rules::Fault{"right", "must be greater than left for a bird that moves"};
  return rules::check_range("x", bird.x, bird.left, bird.right);
}

stonecutter_birds_verdict verdict_of(bool won, const birds::Shot& played, const birds::Hits& hits) {
  stonecutter_birds_verdict verdict{
      won,
      {narrow(played.release_tick), narrow(played.velocity.x), narrow(played.velocity.y)},
      0,
      {}};
  for (const birds::Hit& hit : hits)
    verdict.hits[verdict.hit_count++] = {narrow(hit.bird), narrow(hit.tick)};
  return verdict;
}

stonecutter_body body_of(const birds::Body& body) {
  return {narrow(body.position.x), narrow(body.position.y), narrow(body.velocity.x),
          narrow(body.velocity.y), static_cast<std::int32_t>(body.state)};
}

stonecutter_frame frame_of(const birds::Flight& flight) {
  const auto bodies = flight.bodies();
  stonecutter_frame frame{narrow(flight.tick()), body_of(bodies[0]), {}};
  for (std::size_t i = 0; i < birds::kMaxBirds; ++i) {
    frame.birds[i] = i + 1 < bodies.size() ? body_of(bodies[i + 1])
                                           : stonecutter_body{0, 0, 0, 0, STONECUTTER_BODY_GONE};
  }
  return frame;
}

}  // namespace

extern "C" std::int32_t stonecutter_birds_tidy(stonecutter_birds_level* level,
                                               stonecutter_error* error) {
  birds::BirdsPuzzle tidy;
  if (auto fault = check_given({{"level", level}})) return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  stonecutter_bird* out = level->birds;
  for (const auto& [x, y, speed, left, right] : tidy.birds)
    *out++ = {narrow(x), narrow(y), narrow(speed), narrow(left), narrow(right)};
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_bird_at(const stonecutter_bird* bird, std::int32_t tick,
                                            stonecutter_body* body, stonecutter_error* error) {
  if (auto fault = check_given({{"bird", bird}, {"body", body}})) return fail(*fault, error);
  if (auto fault = within("bird", check_motion(bird_from(*bird)))) return fail(*fault, error);
  if (auto fault = rules::check_range("tick", tick, 0, kLargest)) return fail(*fault, error);
  *body = body_of({birds::bird_at(bird_from(*bird), tick)});
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_birds_judge(const stonecutter_birds_level* level,
                                                const stonecutter_shot* shot, std::int32_t assist,
                                                stonecutter_birds_verdict* verdict,
                                                stonecutter_error* error) {
  birds::BirdsPuzzle tidy;
  birds::Shot thrown;
  if (auto fault = check_given({{"level", level}, {"shot", shot}, {"verdict", verdict}}))
    return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  if (auto fault = read(*shot, thrown)) return fail(*fault, error);
  const auto [won, played, hits] = birds::judge(tidy, thrown, assist != 0);
  *verdict = verdict_of(won, played, hits);
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_birds_turn(stonecutter_run* run, std::int32_t move,
                                               std::int32_t difficulty,
                                               const stonecutter_birds_level* level,
                                               const stonecutter_shot* shot,
                                               stonecutter_birds_verdict* verdict,
                                               stonecutter_step* step, stonecutter_error* error) {
  birds::BirdsPuzzle tidy;
  birds::Shot thrown;
  if (auto fault = check_given({{"run", run}, {"level", level}, {"step", step}}))
    return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  if (has_try(move)) {
    if (auto fault = check_given({{"shot", shot}, {"verdict", verdict}}))
      return fail(*fault, error);
    if (auto fault = read(*shot, thrown)) return fail(*fault, error);
  }
  std::optional<rules::Verdict> judged;
  const std::int32_t status =
      take_turn({move, difficulty, tidy, thrown}, *run, judged, *step, error);
  if (judged)
    *verdict =
        verdict_of(judged->won, judged->played.as<birds::Shot>(), judged->detail.as<birds::Hits>());
  return status;
}

extern "C" std::int32_t stonecutter_birds_trace(const stonecutter_birds_level* level,
                                                const stonecutter_shot* shot,
                                                stonecutter_frame* frames, std::int32_t capacity,
                                                std::int32_t* count, stonecutter_error* error) {
  birds::BirdsPuzzle tidy;
  birds::Shot thrown;
  if (auto fault =
          check_given({{"level", level}, {"shot", shot}, {"frames", frames}, {"count", count}}))
    return fail(*fault, error);
  if (auto fault = rules::check_range("capacity", capacity, 1, kLargest))
    return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  if (auto fault = read(*shot, thrown)) return fail(*fault, error);
  birds::Flight flight(tidy, thrown);
  frames[0] = frame_of(flight);
  for (*count = 1; *count < capacity && !flight.landed(); ++*count) {
    flight.step();
    frames[*count] = frame_of(flight);
  }
  return STONECUTTER_OK;
}

}  // namespace stonecutter::c
