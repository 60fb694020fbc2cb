/* How deep each search gets, and when. */
#ifndef AGENT_BENCH_DEPTH_H
#define AGENT_BENCH_DEPTH_H

#include "agent/bench/suite.h"
#include "agent/search/engine.h"

typedef enum {
    SEARCH_FULL_WIDTH, /* the engine on the line count, with no reductions */
    SEARCH_AS_PLAYED,
    SEARCH_ALPHABETA,
    SEARCH_MINIMAX,
    SEARCH_KINDS
} SearchKind;

typedef struct {
    double seconds;
    double nodes;
} Effort;

/* Means over a stage's positions. One whose result is proven stays at its last figures. */
typedef struct {
    int depth_count;                       /* the depths that all of them finished */
    Effort to_depth[ENGINE_MAX_DEPTH + 1]; /* from 1; with the shallower depths, for the engine */
    double reached_early;                  /* the depth after a tenth of the time */
    double reached;
    int proven; /* how many positions */
} Deepening;

typedef struct {
    double seconds; /* for each position */
    Deepening of[SUITE_STAGES][SEARCH_KINDS];
} DepthFigures;

/* Deepens each position for the figures' seconds, on one thread. */
bool depth_measure(DepthFigures *figures, Error *error);

/* The second adds members to an open object. */
void depth_print(const DepthFigures *figures);
void depth_write_json(Json *json, const DepthFigures *figures);

#endif
