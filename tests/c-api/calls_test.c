/* What the vectors do not reach: bad arguments, frames, single cuts and runs. */
#include <string.h>

#include "expect.h"
#include "stonecutter/rules.h"

static stonecutter_error error;

#define EXPECT_INVALID(call, path) \
  EXPECT((call) == STONECUTTER_INVALID && strcmp(error.field, path) == 0)

static const stonecutter_birds_level two_birds = {
    2, {{900000, 600000, -800, 700000, 1200000}, {150000, 800000, 0, 0, 0}}};

static const stonecutter_shapes_level square = {
    1,
    1,
    0,
    {4, {{0, 0}, {20000, 0}, {20000, 20000}, {0, 20000}}},
    {4, {{0, 0}, {15000, 0}, {15000, 20000}, {0, 20000}}}};

static void bad_birds_are_named_and_nothing_is_written(void) {
  stonecutter_birds_level level = two_birds;
  stonecutter_shot shot = {9000, 0, 0};
  stonecutter_birds_verdict verdict = {7};
  EXPECT_INVALID(stonecutter_birds_judge(&level, &shot, 0, &verdict, &error), "shot.releaseTick");
  EXPECT(strcmp(error.problem, "must be from 0 to 7200, not 9000") == 0 && verdict.won == 7);
  EXPECT(stonecutter_birds_judge(&level, &shot, 0, &verdict, NULL) == STONECUTTER_INVALID);
  EXPECT_INVALID(stonecutter_birds_judge(&level, NULL, 0, &verdict, &error), "shot");
  level.count = 6;
  EXPECT_INVALID(stonecutter_birds_tidy(&level, &error), "level.count");
  level.count = 2;
  level.birds[0].y = INT32_MIN;
  EXPECT_INVALID(stonecutter_birds_tidy(&level, &error), "level.birds[0].y");
  level = two_birds;
  EXPECT(stonecutter_birds_tidy(&level, &error) == STONECUTTER_OK && level.birds[1].left == 150000);
}

static void a_bird_turns_at_its_bound(void) {
  stonecutter_bird bird = two_birds.birds[0];
  stonecutter_body body;
  EXPECT(stonecutter_bird_at(&bird, 260, &body, &error) == STONECUTTER_OK);
  EXPECT(body.x == 708000 && body.y == 600000 && body.vx == 800);
  EXPECT_INVALID(stonecutter_bird_at(&bird, -1, &body, &error), "tick");
  bird.left = bird.right = bird.x;
  EXPECT_INVALID(stonecutter_bird_at(&bird, 1, &body, &error), "bird.right");
}

static void a_trace_stops_at_its_capacity(void) {
  const stonecutter_shot shot = {10, 1000, 5000};
  stonecutter_frame frames[3] = {{0}};
  int32_t count = 0;
  EXPECT(stonecutter_birds_trace(&two_birds, &shot, frames, 2, &count, &error) == STONECUTTER_OK);
  EXPECT(count == 2 && frames[1].tick == 11 && frames[2].tick == 0);
  EXPECT(frames[1].stone.x == 151000 && frames[1].stone.y == 150000 + 5000 - 64);
  EXPECT(frames[1].birds[2].state == STONECUTTER_BODY_GONE);
  EXPECT_INVALID(stonecutter_birds_trace(&two_birds, &shot, frames, 0, &count, &error), "capacity");
}

static void a_cut_says_where_the_piece_lay(void) {
  stonecutter_cuts cuts = {900, 0, 1, {{{5000, 0}, {5000, 1}}, {{90000, 0}, {90000, 1}}}};
  stonecutter_piece piece;
  stonecutter_shapes_verdict verdict;
  EXPECT(stonecutter_shapes_cut(&square, &cuts, &piece, &error) == STONECUTTER_OK);
  EXPECT(piece.changed && piece.centre.x == -2500 && piece.centre.y == 0);
  EXPECT(stonecutter_shapes_judge(&square, &cuts, &verdict, &error) == STONECUTTER_OK);
  EXPECT(!verdict.won && verdict.piece.points[0].x == -7500 && verdict.placed.points[0].x == 10000);
  cuts.count = 2;
  EXPECT(stonecutter_shapes_cut(&square, &cuts, &piece, &error) == STONECUTTER_OK);
  EXPECT(!piece.changed && piece.centre.x == 0);

  cuts.rotation = 0;
  cuts.lines[2] = cuts.lines[3] = cuts.lines[1];
  for (cuts.count = 3; cuts.count <= 4; ++cuts.count) {
    EXPECT(stonecutter_shapes_judge(&square, &cuts, &verdict, &error) == STONECUTTER_OK);
    EXPECT(verdict.won && !verdict.perfect && verdict.within_budget == (cuts.count == 3));
  }
}

static void bad_shapes_are_named(void) {
  stonecutter_shapes_level level = square;
  stonecutter_cuts cuts = {0, 0, 33};
  stonecutter_piece piece;
  EXPECT_INVALID(stonecutter_shapes_cut(&level, &cuts, &piece, &error), "cuts.count");
  cuts.count = 1;
  EXPECT_INVALID(stonecutter_shapes_cut(&level, &cuts, &piece, &error), "cuts.lines[0]");
  level.goal.count = -1;
  EXPECT_INVALID(stonecutter_shapes_tidy(&level, &error), "level.goal.count");
  level.goal.count = 2;
  EXPECT_INVALID(stonecutter_shapes_tidy(&level, &error), "level.goal");
  level = square;
  EXPECT(stonecutter_shapes_tidy(&level, &error) == STONECUTTER_OK);
  EXPECT(level.start.points[0].x == -10000);
}

static void a_run_scores_refuses_and_ends(void) {
  stonecutter_run run;
  stonecutter_step step;
  EXPECT_INVALID(stonecutter_run_begin(0, &run, &error), "mode");
  EXPECT(stonecutter_run_begin(STONECUTTER_MODE_ENDLESS, &run, &error) == STONECUTTER_OK);
  EXPECT(stonecutter_run_step(&run, STONECUTTER_EVENT_MISS, 100, &step, &error) == STONECUTTER_OK);
  EXPECT(!step.in_run && run.phase == STONECUTTER_PHASE_WARM_UP);
  EXPECT(stonecutter_run_step(&run, STONECUTTER_EVENT_WIN, 100, &step, &error) == STONECUTTER_OK);
  EXPECT(step.points == 80 && step.deals_level && step.in_run && run.tries == 5);
  EXPECT(stonecutter_run_step(&run, STONECUTTER_EVENT_ROBOT, 100, &step, &error) ==
         STONECUTTER_REFUSED);
  EXPECT(strstr(error.problem, "no robot is held") != NULL);
  for (int miss = 1; miss <= 5; ++miss) {
    EXPECT(stonecutter_run_step(&run, STONECUTTER_EVENT_MISS, 100, &step, &error) ==
           STONECUTTER_OK);
    EXPECT(step.ended == (miss == 5) && step.score == 80);
  }
  EXPECT(run.phase == STONECUTTER_PHASE_OVER);
  EXPECT_INVALID(stonecutter_run_step(&run, 6, 100, &step, &error), "event");
  run.score = INT32_MAX;
  EXPECT_INVALID(stonecutter_run_step(&run, STONECUTTER_EVENT_WIN, 100, &step, &error),
                 "run.score");
}

static void a_race_has_no_points_and_ends_with_its_fifth_win(void) {
  stonecutter_run run;
  stonecutter_step step;
  EXPECT(stonecutter_run_begin(STONECUTTER_MODE_RACE, &run, &error) == STONECUTTER_OK);
  for (int win = 1; win <= 5; ++win) {
    EXPECT(stonecutter_run_step(&run, STONECUTTER_EVENT_WIN, 100, &step, &error) == STONECUTTER_OK);
    EXPECT(step.points == 0 && step.levels_beaten == win && step.ended == (win == 5));
  }
  EXPECT(stonecutter_run_step(&run, STONECUTTER_EVENT_MISS, 100, &step, &error) ==
         STONECUTTER_REFUSED);
}

static void a_turn_judges_and_steps_at_once(void) {
  const stonecutter_line wins = {{5000, 0}, {5000, 1}};
  const stonecutter_line misses = {{90000, 0}, {90000, 1}};
  stonecutter_cuts cuts = {0, 0, 4, {wins, misses, misses, misses}};
  stonecutter_shapes_verdict verdict;
  stonecutter_run run;
  stonecutter_step step;
  EXPECT_INVALID(stonecutter_run_begin_with(STONECUTTER_MODE_DAILY, 4, &run, &error),
                 "start_tries");
  EXPECT(stonecutter_run_begin_with(STONECUTTER_MODE_ENDLESS, 4, &run, &error) == STONECUTTER_OK);
#define TURN(move) stonecutter_shapes_turn(&run, move, 100, &square, &cuts, &verdict, &step, &error)
  EXPECT_INVALID(TURN(STONECUTTER_MOVE_TRY), "cuts.lines");
  EXPECT_INVALID(TURN(1), "move");
  cuts.count = 2;
  EXPECT(TURN(STONECUTTER_MOVE_TRY) == STONECUTTER_OK);
  EXPECT(verdict.won && !verdict.perfect && step.points == 40 && run.score == 40);
  EXPECT(TURN(STONECUTTER_MOVE_ROBOT) == STONECUTTER_REFUSED);
  run.robots = 1;
  EXPECT_INVALID(TURN(STONECUTTER_MOVE_ROBOT), "robot");
  cuts.count = 1;
  EXPECT(TURN(STONECUTTER_MOVE_ROBOT) == STONECUTTER_OK && step.points == 100 && run.robots == 0);
#undef TURN
  EXPECT(stonecutter_birds_turn(&run, STONECUTTER_MOVE_SKIP, 0, &two_birds, NULL, NULL, &step,
                                &error) == STONECUTTER_OK);
  EXPECT(step.deals_level && run.tries == 4);
  EXPECT_INVALID(
      stonecutter_birds_turn(&run, STONECUTTER_MOVE_TRY, 0, &two_birds, NULL, NULL, &step, &error),
      "shot");
}

int main(void) {
  EXPECT(stonecutter_rules_version() == 1);
  bad_birds_are_named_and_nothing_is_written();
  a_bird_turns_at_its_bound();
  a_trace_stops_at_its_capacity();
  a_cut_says_where_the_piece_lay();
  bad_shapes_are_named();
  a_run_scores_refuses_and_ends();
  a_race_has_no_points_and_ends_with_its_fifth_win();
  a_turn_judges_and_steps_at_once();
  puts("the calls hold");
  return 0;
}
