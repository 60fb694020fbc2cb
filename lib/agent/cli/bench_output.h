/* The benchmark's figures on stdout. JSON comes as one member, for the caller's object. */
#ifndef AGENT_CLI_BENCH_OUTPUT_H
#define AGENT_CLI_BENCH_OUTPUT_H

#include "agent/cli/bench_depth.h"
#include "agent/cli/bench_race.h"

typedef struct {
    double seconds; /* for each position */
    Deepening of[SUITE_STAGES][SEARCH_KINDS];
} DepthFigures;

void output_depths(const DepthFigures *figures);
void output_depths_json(const DepthFigures *figures);

void output_race(const Race *race);
void output_race_json(const Race *race);

#endif
