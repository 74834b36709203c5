#include <cmath>
#include <limits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/birds/rules/judge.h"
#include "games/birds/rules/leap.h"
#include "support/dice.h"

namespace stonecutter::birds {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Bird perched(Int x, Int y) { return {x, y, 0, x, x}; }
constexpr Bird kOutOfTheWay = perched(40'000, 860'000);

std::string fault_of(BirdsPuzzle level) { return tidy(level).value_or(Fault{}).describe(); }

std::vector<Hit> hits_tick_by_tick(const BirdsPuzzle& level, const Shot& shot) {
  Flight flight(level, shot);
  while (!flight.landed()) flight.step();
  return {flight.hits().begin(), flight.hits().end()};
}

// How near a stone that hits nothing comes to `point`, between ticks too.
double nearest_pass(Vec velocity, Vec point) {
  double nearest = std::numeric_limits<double>::max();
  for (Vec at = kSlingshot; at.y > 0; at = at + velocity) {
    velocity.y -= kGravity;
    const double part = std::clamp(static_cast<double>(dot(point - at, velocity)) /
                                       static_cast<double>(length_squared(velocity) + 1),
                                   0.0, 1.0);
    nearest = std::min(
        nearest,
        std::hypot(static_cast<double>(at.x - point.x) + (part * static_cast<double>(velocity.x)),
                   static_cast<double>(at.y - point.y) + (part * static_cast<double>(velocity.y))));
  }
  return nearest;
}

TEST(Bird, TurnsRoundAtItsBounds) {
  const Bird bird{900'000, 600'000, -800, 700'000, 1'200'000};
  EXPECT_EQ(bird_at(bird, 0).position, (Vec{900'000, 600'000}));
  EXPECT_EQ(bird_at(bird, 249).velocity.x, -800);
  EXPECT_EQ(bird_at(bird, 250).position.x, 700'000);
  EXPECT_EQ(bird_at(bird, 250).velocity.x, 800);
  EXPECT_EQ(bird_at(bird, 876).position.x, 1'199'200);
  EXPECT_EQ(bird_at(bird, 1'250).position.x, 900'000);
}

TEST(BirdsLevel, NamesWhatIsWrong) {
  EXPECT_EQ(fault_of({{kOutOfTheWay}}), "birds: must list 2 to 5 birds, not 1");
  EXPECT_THAT(fault_of({{kOutOfTheWay, perched(900'000, 860'001)}}), HasSubstr("birds[1].y"));
  EXPECT_THAT(fault_of({{kOutOfTheWay, {900'000, 500'000, 2'501, 800'000, 950'000}}}),
              HasSubstr("birds[1].speed"));
  EXPECT_THAT(fault_of({{kOutOfTheWay, {900'000, 500'000, 5, 900'001, 950'000}}}),
              HasSubstr("birds[1].left"));
  EXPECT_THAT(fault_of({{kOutOfTheWay, {900'000, 500'000, 5, 900'000, 900'000}}}),
              HasSubstr("birds[1].right"));
  EXPECT_THAT(fault_of({{kOutOfTheWay, {900'000, 449'999, 5, 449'999, 950'000}}}),
              HasSubstr("corner"));
  EXPECT_EQ(fault_of({{kOutOfTheWay, {900'000, 449'999, 5, 450'000, 950'000}}}), "");
}

TEST(BirdsLevel, BirdsMayShareALaneUntilTheyMeet) {
  const Bird leader{700'000, 500'000, 1'000, 700'000, 1'200'000};
  EXPECT_EQ(fault_of({{leader, {600'000, 500'000, 1'000, 600'000, 1'100'000}}}), "");
  EXPECT_THAT(fault_of({{leader, kOutOfTheWay, perched(1'191'500, 500'000)}}),
              HasSubstr("birds 0 and 2 meet at tick 412"));
}

TEST(BirdsLevel, AMeetingCountsUpToTheLastTickThatAShotCanReach) {
  const Bird creeper{700'000, 500'000, 10, 700'000, 1'200'000};
  EXPECT_THAT(fault_of({{creeper, perched(861'599, 500'000)}}), HasSubstr("tick 8160"));
  EXPECT_EQ(fault_of({{creeper, perched(861'600, 500'000)}}), "");
}

TEST(BirdsLevel, AStillBirdNeedsNoBounds) {
  BirdsPuzzle level{{kOutOfTheWay, {900'000, 200'000}}};
  ASSERT_FALSE(tidy(level));
  EXPECT_EQ(level.birds[1], perched(900'000, 200'000));
}

TEST(Shot, HasLimits) {
  EXPECT_FALSE(check({7'200, {-8'700, -11'600}}));
  EXPECT_TRUE(check({0, {8'700, 11'601}}));
  EXPECT_TRUE(check({7'201, {}}));
  EXPECT_TRUE(check({-1, {}}));
  EXPECT_TRUE(check({0, {std::numeric_limits<int>::min(), std::numeric_limits<int>::min()}}));
}

TEST(Flight, AHeadOnBouncePassesOnNineTenthsOfTheSpeed) {
  const BirdsPuzzle level{{perched(150'000, 500'000), kOutOfTheWay}};
  Flight flight(level, {0, {0, 12'000}});
  while (flight.hits().empty()) flight.step();
  EXPECT_EQ(flight.tick(), 27);
  EXPECT_EQ(flight.bodies()[0].velocity, (Vec{0, 1'027}));
  EXPECT_EQ(flight.bodies()[1].velocity, (Vec{0, 9'245}));
}

TEST(Flight, AFallingBirdBringsDownAnother) {
  const BirdsPuzzle level{{perched(150'000, 800'000), perched(150'000, 500'000)}};
  const ShotResult verdict = judge(level, {10, {0, 12'000}}, false);
  EXPECT_TRUE(verdict.won);
  EXPECT_THAT(verdict.hits, ElementsAre(Hit{1, 37}, Hit{0, 64}));
}

TEST(Flight, TwoBirdsTouchedInOneTickAreHitInTheLevelsOrder) {
  const Bird left = perched(110'000, 500'000);
  const Bird right = perched(190'000, 500'000);
  for (const BirdsPuzzle& level : {BirdsPuzzle{{left, right}}, BirdsPuzzle{{right, left}}}) {
    EXPECT_THAT(judge(level, {0, {0, 12'000}}, false).hits, ElementsAre(Hit{0, 29}, Hit{1, 29}));
  }
}

TEST(Flight, AStoneAboveTheTopComesBack) {
  const BirdsPuzzle level{{perched(1'330'000, 500'000), kOutOfTheWay}};
  EXPECT_THAT(judge(level, {0, {2'900, 14'000}}, false).hits, ElementsAre(Hit{0, 406}));
}

TEST(Flight, NothingTunnelsAtAnyLaunchSpeed) {
  const BirdsPuzzle level{{perched(460'000, 120'000), kOutOfTheWay}};
  const Vec centre = bird_at(level.birds[0], 0).position;
  int grazes = 0;
  for (Int speed = 1; speed <= kMaxLaunchSpeed; ++speed) {
    for (Int vy = -speed / 4; vy < speed / 2; vy += 211) {
      const Vec velocity{floor_sqrt((speed * speed) - (vy * vy)), vy};
      if (speed > 1'000 && (speed + vy) % 5 != 0) continue;
      const double nearest = nearest_pass(velocity, centre);
      if (nearest > 52'000) continue;
      grazes += nearest > 48'000 ? 1 : 0;
      ASSERT_EQ(judge(level, {0, velocity}, false).hits.size(), 1) << speed << " " << vy;
    }
  }
  EXPECT_GT(grazes, 500);
}

// Holds the flight in leaps to the one in single ticks: every hit, and every body where it stops.
class Leaps : public testing::Test {
 protected:
  static std::vector<Hit> compare(const BirdsPuzzle& level, const Shot& shot) {
    const Flight leapt = leap_through(level, shot);
    Flight plain(level, shot);
    while (plain.tick() < leapt.tick()) plain.step();
    for (std::size_t i = 0; i < plain.bodies().size(); ++i) {
      const Body& own = leapt.bodies()[i];
      const Body& expected = plain.bodies()[i];
      EXPECT_EQ(own.state, expected.state);
      if (expected.state == Body::State::kGone) continue;
      EXPECT_EQ(own.position, expected.position);
      EXPECT_EQ(own.velocity, expected.velocity);
    }
    const auto hits = hits_tick_by_tick(level, shot);
    EXPECT_EQ(judge(level, shot, false).hits, hits);
    return hits;
  }

  // Birds near enough to knock into each other again and again, on lanes up to `widest` wide.
  BirdsPuzzle flock(Int widest) {
    const Vec centre{dice_.between(200'000, 1'400'000), dice_.between(100'000, 800'000)};
    BirdsPuzzle level;
    for (int i = 0; i < 30 && level.birds.size() < kMaxBirds; ++i) {
      const auto [x, y] = centre + dice_.point(220'000);
      const Int speed = kMaxBirdSpeed * dice_.between(-1, 1);
      BirdsPuzzle grown = level;
      grown.birds.push_back({x, y, speed, x - dice_.between(0, widest), x + 1});
      if (grown.birds.size() < kMinBirds || !tidy(grown)) level = grown;
    }
    return tidy(level) ? flock(widest) : level;
  }

  test::Dice dice_{2};
};

TEST_F(Leaps, AgreeOnLevelsAtRandom) {
  int chains = 0;
  for (int i = 0; i < 400; ++i) {
    const BirdsPuzzle level = dice_.birds_level();
    for (int j = 0; j < 100; ++j) {
      const Shot shot = j % 10 == 0 ? dice_.shot() : dice_.aimed_shot(level);
      chains += compare(level, shot).size() >= 3 ? 1 : 0;
      ASSERT_FALSE(HasFailure()) << "level " << i << ", shot " << j;
    }
  }
  EXPECT_GT(chains, 500);
}

TEST_F(Leaps, AgreeInFlocksThatKeepTurningAtTopSpeed) {
  int chains = 0;
  for (int i = 0; i < 150; ++i) {
    const BirdsPuzzle level = flock(Int{1} << (i % 18));
    for (int j = 0; j < 100; ++j) {
      chains += compare(level, dice_.aimed_shot(level)).size() >= 4 ? 1 : 0;
      ASSERT_FALSE(HasFailure()) << "level " << i << ", shot " << j;
    }
  }
  EXPECT_GT(chains, 500);
}

TEST_F(Leaps, AgreeAtTopSpeedAndTheLastRelease) {
  int hits = 0;
  for (Int vx = -kMaxLaunchSpeed; vx <= kMaxLaunchSpeed; vx += 100) {
    const BirdsPuzzle level = flock(200'000);
    for (Int x = vx; x < std::min(vx + 100, kMaxLaunchSpeed + 1); x += 3) {
      const Int vy = floor_sqrt((kMaxLaunchSpeed * kMaxLaunchSpeed) - (x * x));
      hits += compare(level, {kLastReleaseTick, {x, vy}}).empty() ? 0 : 1;
      ASSERT_FALSE(HasFailure()) << "vx " << x;
    }
  }
  EXPECT_GT(hits, 500);
}

// Halving the way between two shots that hit different birds ends on either side of a graze.
TEST_F(Leaps, AgreeOneUnitEitherSideOfAGraze) {
  int grazes = 0;
  for (int i = 0; i < 1'500; ++i) {
    const BirdsPuzzle level = i % 2 == 0 ? dice_.birds_level() : flock(100'000);
    Shot near = dice_.aimed_shot(level);
    Shot far{near.release_tick, near.velocity - Vec{0, 1'024}};
    const std::size_t hits = compare(level, near).size();
    if (check(far) || compare(level, far).size() == hits) continue;
    while (near.velocity.y - far.velocity.y > 1) {
      const Shot middle{near.release_tick, round_div(near.velocity + far.velocity, 2)};
      (compare(level, middle).size() == hits ? near : far) = middle;
    }
    ASSERT_FALSE(HasFailure()) << "level " << i;
    ++grazes;
  }
  EXPECT_GT(grazes, 500);
}

TEST_F(Leaps, AgreeWhenThePeakOfAThrowJustReachesALane) {
  for (Int vy = 8'000; vy < 8'000 + (2 * kGravity); ++vy) {
    const Int rising = vy / kGravity;
    const Int peak = kSlingshot.y + (vy * rising) - (kGravity * rising * (rising + 1) / 2);
    for (const Int overlap : {0, 1}) {
      const Int lane = peak + kStoneRadius + kBirdRadius - overlap;
      const BirdsPuzzle level{{perched(kSlingshot.x, lane), kOutOfTheWay}};
      ASSERT_EQ(std::ssize(compare(level, {0, {0, vy}})), overlap) << "vy " << vy;
    }
  }
}

TEST(Judge, AssistPlaysANearbyWinAndLeavesOtherShotsAlone) {
  test::Dice dice(3);
  int assisted = 0;
  for (int i = 0; i < 5'000; ++i) {
    const BirdsPuzzle level = dice.birds_level();
    const Shot shot = dice.aimed_shot(level);
    const ShotResult alone = judge(level, shot, false);
    const ShotResult helped = judge(level, shot, true);
    if (alone.won || !helped.won) {
      ASSERT_EQ(helped.played, shot);
      ASSERT_EQ(helped.hits, alone.hits);
      continue;
    }
    ++assisted;
    ASSERT_FALSE(check(helped.played));
    ASSERT_EQ(hits_tick_by_tick(level, helped.played), helped.hits);
    ASSERT_LT(length_squared(helped.played.velocity - shot.velocity) * 5'000,
              length_squared(shot.velocity));
  }
  EXPECT_GT(assisted, 50);
}

}  // namespace
}  // namespace stonecutter::birds
