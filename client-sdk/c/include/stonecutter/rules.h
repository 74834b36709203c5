/* Stonecutter's rules for C, and for any language that can call it. docs/c-api.md is the guide, and
 * docs/rules.md gives every range and rounding.
 *
 * The caller owns all memory, and no call keeps a pointer or any state, so any thread may call at
 * any time. Every struct but the error is a flat row of 32-bit integers, with no padding; a flag is
 * 0 or 1. A call that fails writes nothing but `error`, which may be null.
 *
 * These structs and calls are for version 1 of the rules, and never change. What a later version
 * needs will come under new names. */
#ifndef STONECUTTER_RULES_H
#define STONECUTTER_RULES_H

#include <stdint.h>

#if defined(_WIN32) && defined(STONECUTTER_C_EXPORTS)
#define STONECUTTER_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define STONECUTTER_API __attribute__((visibility("default")))
#else
#define STONECUTTER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming, performance-enum-size): this is C. */

/* What a call returns. */
enum {
  STONECUTTER_OK = 0,
  STONECUTTER_INVALID = 1, /* An argument is null, out of range or not valid by the rules. */
  STONECUTTER_REFUSED = 2  /* The run's phase or mode forbids the move. */
};

/* Both texts are ASCII and end in a zero byte. */
typedef struct stonecutter_error {
  char field[64];    /* Such as "level.birds[0].y" or "shot.vx". */
  char problem[192]; /* Reads on from it: "must be from 0 to 7200, not 9000". */
} stonecutter_error;

typedef struct stonecutter_point {
  int32_t x, y;
} stonecutter_point;

/* The newest version of the rules that this library has, as in a level's rulesVersion. */
STONECUTTER_API int32_t stonecutter_rules_version(void);

/* ---- Birds ---- */

enum {
  STONECUTTER_ARENA_WIDTH = 1600000,
  STONECUTTER_ARENA_HEIGHT = 900000,
  STONECUTTER_SLINGSHOT_X = 150000,
  STONECUTTER_SLINGSHOT_Y = 150000,
  STONECUTTER_STONE_RADIUS = 16000,
  STONECUTTER_BIRD_RADIUS = 40000,
  STONECUTTER_TICKS_PER_SECOND = 120,
  STONECUTTER_LAST_RELEASE_TICK = 7200,
  STONECUTTER_MAX_LAUNCH_SPEED = 14500,
  STONECUTTER_MAX_BIRDS = 5,
  STONECUTTER_MAX_FRAMES = 961
};

typedef struct stonecutter_bird {
  int32_t x, y, speed, left, right;
} stonecutter_bird;

typedef struct stonecutter_birds_level {
  int32_t count;
  stonecutter_bird birds[STONECUTTER_MAX_BIRDS];
} stonecutter_birds_level;

typedef struct stonecutter_shot {
  int32_t release_tick, vx, vy;
} stonecutter_shot;

typedef struct stonecutter_hit {
  int32_t bird, tick;
} stonecutter_hit;

typedef struct stonecutter_birds_verdict {
  int32_t won;
  stonecutter_shot played; /* The shot as given, unless aim assist found a winning neighbour. */
  int32_t hit_count;
  stonecutter_hit hits[STONECUTTER_MAX_BIRDS];
} stonecutter_birds_verdict;

enum { STONECUTTER_BODY_FLYING = 0, STONECUTTER_BODY_FALLING = 1, STONECUTTER_BODY_GONE = 2 };

typedef struct stonecutter_body {
  int32_t x, y, vx, vy;
  int32_t state; /* Flying, falling or gone. */
} stonecutter_body;

typedef struct stonecutter_frame {
  int32_t tick;
  stonecutter_body stone;
  stonecutter_body birds[STONECUTTER_MAX_BIRDS]; /* Those that the level lacks are gone. */
} stonecutter_frame;

/* Brings a level into its canonical form, or says why it is not valid. The other calls do this
 * for themselves, on a copy. */
STONECUTTER_API int32_t stonecutter_birds_tidy(stonecutter_birds_level* level,
                                               stonecutter_error* error);

/* Where a bird that has not been hit is, at any tick from 0. */
STONECUTTER_API int32_t stonecutter_bird_at(const stonecutter_bird* bird, int32_t tick,
                                            stonecutter_body* body, stonecutter_error* error);

/* What the server will say of a shot. `assist` is the progress's. */
STONECUTTER_API int32_t stonecutter_birds_judge(const stonecutter_birds_level* level,
                                                const stonecutter_shot* shot, int32_t assist,
                                                stonecutter_birds_verdict* verdict,
                                                stonecutter_error* error);

/* A frame for each tick from the release until nothing falls any more, or the first `capacity` of
 * them. There is no aim assist here: give the verdict's `played`. */
STONECUTTER_API int32_t stonecutter_birds_trace(const stonecutter_birds_level* level,
                                                const stonecutter_shot* shot,
                                                stonecutter_frame* frames, int32_t capacity,
                                                int32_t* count, stonecutter_error* error);

/* ---- Shapes ---- */

enum {
  STONECUTTER_MAX_VERTICES = 256, /* Of a piece. A level's polygons have at most 64. */
  STONECUTTER_MAX_CUTS = 32,
  STONECUTTER_CUTS_OVER_PAR = 2,
  STONECUTTER_WINNING_DIFFERENCE = 120
};

typedef struct stonecutter_polygon {
  int32_t count;
  stonecutter_point points[STONECUTTER_MAX_VERTICES];
} stonecutter_polygon;

typedef struct stonecutter_shapes_level {
  int32_t par, rotate, scale;
  stonecutter_polygon start, goal;
} stonecutter_shapes_level;

typedef struct stonecutter_line {
  stonecutter_point a, b;
} stonecutter_line;

/* Each line is in the frame of the centred piece that the one before it left. */
typedef struct stonecutter_cuts {
  int32_t rotation; /* Tenths of a degree, anticlockwise. */
  int32_t scale;    /* Thousandths. 0 means 1000. */
  int32_t count;
  stonecutter_line lines[STONECUTTER_MAX_CUTS];
} stonecutter_cuts;

typedef struct stonecutter_piece {
  int32_t changed;          /* Whether the last cut took anything off. */
  stonecutter_point centre; /* Where the piece's origin lay in the frame of the last cut. */
  stonecutter_polygon polygon;
} stonecutter_piece;

typedef struct stonecutter_shapes_verdict {
  int32_t won, perfect;
  int32_t difference;         /* In thousandths. */
  int32_t within_budget;      /* Whether a run allows this many cuts. */
  stonecutter_polygon piece;  /* Centred, before rotation and scale. */
  stonecutter_polygon placed; /* After them, as it was compared with the goal. */
} stonecutter_shapes_verdict;

/* As stonecutter_birds_tidy. It centres both polygons, and cuts are given in that frame. */
STONECUTTER_API int32_t stonecutter_shapes_tidy(stonecutter_shapes_level* level,
                                                stonecutter_error* error);

/* What is left after the cuts so far. To cut again, add a line; to undo, drop one. */
STONECUTTER_API int32_t stonecutter_shapes_cut(const stonecutter_shapes_level* level,
                                               const stonecutter_cuts* cuts,
                                               stonecutter_piece* piece, stonecutter_error* error);

/* What the server will say of the cuts. */
STONECUTTER_API int32_t stonecutter_shapes_judge(const stonecutter_shapes_level* level,
                                                 const stonecutter_cuts* cuts,
                                                 stonecutter_shapes_verdict* verdict,
                                                 stonecutter_error* error);

/* ---- Runs ---- */

/* Modes and phases have the numbers of the protos' Mode and Phase. */
enum { STONECUTTER_MODE_ENDLESS = 1, STONECUTTER_MODE_DAILY = 2, STONECUTTER_MODE_RACE = 3 };
enum {
  STONECUTTER_PHASE_WARM_UP = 1,
  STONECUTTER_PHASE_PLAYING = 2,
  STONECUTTER_PHASE_OVER = 3,
  STONECUTTER_PHASE_FINISHED = 4,
  STONECUTTER_PHASE_WAITING = 5
};

/* What a move came to. A half win is a win in shapes that is not perfect. */
enum {
  STONECUTTER_EVENT_MISS = 0,
  STONECUTTER_EVENT_WIN = 1,
  STONECUTTER_EVENT_HALF_WIN = 2,
  STONECUTTER_EVENT_SKIP = 3,
  STONECUTTER_EVENT_ROBOT = 4,
  STONECUTTER_EVENT_RESIGN = 5
};

typedef struct stonecutter_run {
  int32_t mode, phase;
  int32_t tries; /* In warm-up they are unlimited, and this only prices the win. */
  int32_t robots, own_wins, levels_beaten, score;
} stonecutter_run;

typedef struct stonecutter_step {
  int32_t points;
  int32_t deals_level; /* Whether the next move is on another level. */
  int32_t in_run;      /* Whether the move is part of a run. If so, the rest is that run's. */
  int32_t levels_beaten, score, ended;
} stonecutter_step;

/* The state before a player's first move in a mode. */
STONECUTTER_API int32_t stonecutter_run_begin(int32_t mode, stonecutter_run* run,
                                              stonecutter_error* error);

/* The state before a recorded run's first move, which says with how many tries it began. */
STONECUTTER_API int32_t stonecutter_run_begin_with(int32_t mode, int32_t start_tries,
                                                   stonecutter_run* run, stonecutter_error* error);

/* Moves `run` on by one event, on a level of this difficulty. */
STONECUTTER_API int32_t stonecutter_run_step(stonecutter_run* run, int32_t event,
                                             int32_t difficulty, stonecutter_step* step,
                                             stonecutter_error* error);

/* ---- Whole turns ---- */

enum {
  STONECUTTER_MOVE_TRY = 0,
  STONECUTTER_MOVE_SKIP = 3,
  STONECUTTER_MOVE_ROBOT = 4,
  STONECUTTER_MOVE_RESIGN = 5
};

/* All that the server does with a move: checks it, judges it with the mode's assist, and moves
 * `run` on. `shot` is the try, or the solution that a robot plays. A skip or a resignation neither
 * reads it nor writes `verdict`. */
STONECUTTER_API int32_t stonecutter_birds_turn(stonecutter_run* run, int32_t move,
                                               int32_t difficulty,
                                               const stonecutter_birds_level* level,
                                               const stonecutter_shot* shot,
                                               stonecutter_birds_verdict* verdict,
                                               stonecutter_step* step, stonecutter_error* error);

STONECUTTER_API int32_t stonecutter_shapes_turn(stonecutter_run* run, int32_t move,
                                                int32_t difficulty,
                                                const stonecutter_shapes_level* level,
                                                const stonecutter_cuts* cuts,
                                                stonecutter_shapes_verdict* verdict,
                                                stonecutter_step* step, stonecutter_error* error);

/* NOLINTEND(readability-identifier-naming, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
