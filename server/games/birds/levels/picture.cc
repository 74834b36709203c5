#include "games/birds/levels/picture.h"

#include <array>

#include <fmt/core.h>

#include "levels/draw/svg.h"

namespace stonecutter::birds {
namespace {

constexpr double kUnitsPerPixel = 1'000;
constexpr double kBirdSize = kBirdRadius / kUnitsPerPixel;
// The stone's, then each bird's.
constexpr std::array<const char*, kMaxBirds + 1> kColours{"#333",    "#d55e00", "#0072b2",
                                                          "#009e73", "#cc79a7", "#b8860b"};

Point on_page(rules::Vec place) {
  return Point(real_of(place.x), real_of(kArenaHeight - place.y)) / kUnitsPerPixel;
}

std::string draw_ground() {
  const Point sling = on_page(kSlingshot);
  constexpr const char* kWood = "stroke:#8b5a2b;stroke-width:14";
  return svg::box({}, on_page({kArenaWidth, 0}), "fill:#eaf4fb") +
         svg::line(sling + Point(0, 50), on_page({kSlingshot.x, 0}), kWood) +
         svg::line(std::array{sling + Point(-32, -8), sling + Point(0, 50), sling + Point(32, -8)},
                   kWood) +
         svg::circle(sling, kStoneRadius / kUnitsPerPixel, "fill:#333");
}

// With an arrow as long as a third of a second's flight.
std::string draw_bird(const Bird& bird, std::size_t index, Int tick) {
  const char* colour = kColours.at(index + 1);
  const Motion now = bird_at(bird, tick);
  const Point centre = on_page(now.position);
  std::string picture =
      svg::line(on_page({bird.left, bird.y}), on_page({bird.right, bird.y}),
                fmt::format("stroke:{};stroke-width:{};opacity:0.12", colour, 2 * kBirdSize));
  if (bird.speed != 0) {
    const double way = now.velocity.x > 0 ? 1 : -1;
    const Point tip =
        centre + (way * (kBirdSize + 12)) + (real_of(now.velocity.x) * 40 / kUnitsPerPixel);
    picture += svg::line(
        std::array{centre, tip, tip + Point(-14 * way, -12), tip, tip + Point(-14 * way, 12)},
        fmt::format("stroke:{};stroke-width:6", colour));
  }
  return picture + svg::circle(centre, kBirdSize, fmt::format("fill:{}", colour)) +
         svg::text(centre + Point(0, 16), std::to_string(index),
                   "font-size:46px;fill:#fff;text-anchor:middle");
}

// Paths are solid up to the last hit, and faint from there on.
std::string draw_flight(const BirdsPuzzle& level, const Shot& shot) {
  Flight flight(level, shot);
  std::array<std::vector<Point>, kMaxBirds + 1> paths{{{on_page(kSlingshot)}}};
  std::string picture;
  const auto put_down_paths = [&](double opacity) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (paths[i].empty()) continue;
      picture += svg::line(
          paths[i], fmt::format("stroke:{};stroke-width:6;opacity:{}", kColours[i], opacity));
      paths[i] = {paths[i].back()};
    }
  };
  while (!flight.landed()) {
    const std::size_t earlier_hits = flight.hits().size();
    flight.step();
    for (std::size_t i = 0; i < flight.bodies().size(); ++i) {
      if (flight.bodies()[i].state == Body::State::kFalling)
        paths[i].push_back(on_page(flight.bodies()[i].position));
    }
    for (const Hit& hit : flight.hits().subspan(earlier_hits)) {
      const auto body = static_cast<std::size_t>(hit.bird) + 1;
      const Point centre = on_page(flight.bodies()[body].position);
      picture += svg::circle(
          centre, kBirdSize,
          fmt::format("fill:none;stroke:{};stroke-width:6;stroke-dasharray:8 12", kColours[body]));
      picture +=
          svg::text(centre + Point(0, kBirdSize + 34), fmt::format("tick {}", hit.tick),
                    fmt::format("font-size:30px;fill:{};text-anchor:middle", kColours[body]));
    }
    if (flight.won() && flight.hits().size() > earlier_hits) put_down_paths(1);
  }
  put_down_paths(0.18);
  return picture + svg::text({230, 870},
                             fmt::format("release at tick {}, vx {}, vy {}", shot.release_tick,
                                         shot.velocity.x, shot.velocity.y),
                             "font-size:34px;fill:#555");
}

}  // namespace

std::string draw(const BirdsPuzzle& level, const Shot* shot) {
  std::string picture = draw_ground();
  for (std::size_t i = 0; i < level.birds.size(); ++i)
    picture += draw_bird(level.birds[i], i, shot != nullptr ? shot->release_tick : 0);
  return shot != nullptr ? picture + draw_flight(level, *shot) : picture;
}

}  // namespace stonecutter::birds
