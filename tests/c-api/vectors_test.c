/* Judges the cases that flatten.jq writes to standard input, and checks each recorded outcome. */
#include <string.h>

#include "expect.h"
#include "stonecutter/rules.h"

static int32_t next(void) {
  long value = 0;
  EXPECT(scanf("%ld", &value) == 1);
  return (int32_t)value;
}

static stonecutter_point next_point(void) {
  stonecutter_point point;
  point.x = next();
  point.y = next();
  return point;
}

static stonecutter_polygon next_polygon(void) {
  stonecutter_polygon polygon = {0};
  polygon.count = next();
  for (int i = 0; i < polygon.count; ++i) polygon.points[i] = next_point();
  return polygon;
}

static stonecutter_shot next_shot(void) {
  stonecutter_shot shot;
  shot.release_tick = next();
  shot.vx = next();
  shot.vy = next();
  return shot;
}

static void check_birds(void) {
  static stonecutter_frame frames[STONECUTTER_MAX_FRAMES];
  stonecutter_birds_level level = {0};
  level.count = next();
  for (stonecutter_bird* bird = level.birds; bird < level.birds + level.count; ++bird) {
    bird->x = next();
    bird->y = next();
    bird->speed = next();
    bird->left = next();
    bird->right = next();
  }
  const stonecutter_shot shot = next_shot();
  stonecutter_birds_verdict verdict;
  EXPECT(stonecutter_birds_judge(&level, &shot, next(), &verdict, NULL) == STONECUTTER_OK);
  EXPECT(verdict.won == next());
  const stonecutter_shot played = next_shot();
  EXPECT(memcmp(&verdict.played, &played, sizeof played) == 0);
  EXPECT(verdict.hit_count == next());

  int32_t count = 0;
  EXPECT(stonecutter_birds_trace(&level, &played, frames, STONECUTTER_MAX_FRAMES, &count, NULL) ==
         STONECUTTER_OK);
  for (const stonecutter_hit* hit = verdict.hits; hit < verdict.hits + verdict.hit_count; ++hit) {
    EXPECT(hit->bird == next());
    EXPECT(hit->tick == next());
    /* What is drawn agrees with what is judged. */
    const int32_t frame = hit->tick - played.release_tick;
    EXPECT(frame < count && frames[frame].tick == hit->tick);
    EXPECT(frames[frame - 1].birds[hit->bird].state == STONECUTTER_BODY_FLYING);
    EXPECT(frames[frame].birds[hit->bird].state == STONECUTTER_BODY_FALLING);
  }
}

static void check_shapes(void) {
  stonecutter_shapes_level level;
  level.par = next();
  level.rotate = next();
  level.scale = next();
  level.start = next_polygon();
  level.goal = next_polygon();
  stonecutter_cuts cuts = {0};
  cuts.rotation = next();
  cuts.scale = next();
  cuts.count = next();
  for (int i = 0; i < cuts.count; ++i) {
    cuts.lines[i].a = next_point();
    cuts.lines[i].b = next_point();
  }
  stonecutter_shapes_verdict verdict;
  EXPECT(stonecutter_shapes_judge(&level, &cuts, &verdict, NULL) == STONECUTTER_OK);
  EXPECT(verdict.won == next());
  EXPECT(verdict.perfect == next());
  EXPECT(verdict.difference == next());
  const stonecutter_polygon recorded = next_polygon();
  EXPECT(memcmp(&verdict.piece, &recorded, sizeof recorded) == 0);
  stonecutter_piece piece;
  EXPECT(stonecutter_shapes_cut(&level, &cuts, &piece, NULL) == STONECUTTER_OK);
  EXPECT(memcmp(&piece.polygon, &recorded, sizeof recorded) == 0);
}

int main(void) {
  for (int game = 0; scanf("%d", &game) == 1;) {
    ++current_case;
    if (game == 1) {
      check_birds();
    } else {
      check_shapes();
    }
  }
  EXPECT(current_case > 2000);
  printf("%d cases hold\n", current_case);
  return 0;
}
