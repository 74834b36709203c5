#include "bench/engine/box2d_judge.h"

#include <numbers>
#include <utility>

namespace stonecutter::bench {
namespace {

// The arena is 16 by 9 metres, which is the scale that Box2D is tuned for.
constexpr float kMetresPerUnit = 1e-5F;
constexpr float kHertz = birds::kTicksPerSecond;
// As Box2D's manual suggests.
constexpr int kVelocityIterations = 8;
constexpr int kPositionIterations = 3;

float metres(rules::Int units) { return static_cast<float>(units) * kMetresPerUnit; }
b2Vec2 metres(rules::Vec units) { return {metres(units.x), metres(units.y)}; }

bool flies(const b2Body& body) { return body.GetGravityScale() == 0; }

bool has_left(const b2Body& body) {
  const float radius = body.GetFixtureList()->GetShape()->m_radius;
  const b2Vec2 at = body.GetPosition();
  return at.y < -radius || at.x < -radius || at.x > metres(birds::kArenaWidth) + radius;
}

}  // namespace

Box2dJudge::Box2dJudge() : world_({0, -metres(birds::kGravity) * kHertz * kHertz}) {
  world_.SetContactListener(this);
  // Nothing in this game is fast enough to tunnel.
  world_.SetContinuousPhysics(false);
}

std::vector<birds::Hit> Box2dJudge::hits(const birds::BirdsPuzzle& level, const birds::Shot& shot) {
  const birds::Flight start(level, shot);
  add_body(start.bodies().front(), 0);
  for (std::size_t i = 0; i < level.birds.size(); ++i) add_body(start.bodies()[i + 1], i);
  // A step begins by finding the contacts that the last one made.
  for (tick_ = start.tick(); tick_ <= start.tick() + birds::kLongestFlight; ++tick_) {
    if (hits_.size() == level.birds.size() || !prepare_step(level)) break;
    world_.Step(1 / kHertz, kVelocityIterations, kPositionIterations);
  }
  while (b2Body* body = world_.GetBodyList()) world_.DestroyBody(body);
  return std::exchange(hits_, {});
}

// A bird that flies is weightless rather than kinematic, so that it gives way when it is hit.
void Box2dJudge::add_body(const birds::Body& body, std::size_t bird) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = metres(body.position);
  definition.linearVelocity = kHertz * metres(body.velocity);
  definition.gravityScale = body.state == birds::Body::State::kFlying ? 0 : 1;
  definition.fixedRotation = true;
  definition.userData.pointer = bird;
  b2CircleShape circle;
  circle.m_radius = metres(body.radius);
  b2FixtureDef fixture;
  fixture.shape = &circle;
  fixture.density = 1 / (std::numbers::pi_v<float> * circle.m_radius * circle.m_radius);
  fixture.friction = 0;
  fixture.restitution = birds::kRestitutionPercent / 100.0F;
  fixture.restitutionThreshold = 0;
  world_.CreateBody(&definition)->CreateFixture(&fixture);
}

bool Box2dJudge::prepare_step(const birds::BirdsPuzzle& level) {
  bool falling = false;
  for (b2Body* next = world_.GetBodyList(); next != nullptr;) {
    b2Body* body = std::exchange(next, next->GetNext());
    if (flies(*body)) {
      const birds::Bird& bird = level.birds[body->GetUserData().pointer];
      if (bird.speed == 0) continue;
      const b2Vec2 goal = metres(bird_at(bird, tick_ + 1).position);
      body->SetLinearVelocity(kHertz * (goal - body->GetPosition()));
    } else if (has_left(*body)) {
      world_.DestroyBody(body);
    } else {
      falling = true;
    }
  }
  return falling;
}

void Box2dJudge::BeginContact(b2Contact* contact) {
  for (b2Body* body : {contact->GetFixtureA()->GetBody(), contact->GetFixtureB()->GetBody()}) {
    if (!flies(*body)) continue;
    body->SetGravityScale(1);
    hits_.push_back({static_cast<rules::Int>(body->GetUserData().pointer), tick_});
  }
}

}  // namespace stonecutter::bench
