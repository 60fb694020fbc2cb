/* The value of every move, deepened a slice of time at a time.
 *
 * A browser's worker hears nothing while it runs, so it must return often. A search that a slice
 * cuts short is begun again in the next, and soon catches up through the tables. */
#ifndef AGENT_EXPLORER_LIVE_ANALYSIS_H
#define AGENT_EXPLORER_LIVE_ANALYSIS_H

#include "agent/analysis/move_values.h"
#include "agent/analysis/nineboard_analyst.h"

typedef struct {
    MoveValues values;
    int64_t solver_lead; /* the nodes that the solver has had, less those of alpha-beta */
    bool solver_due;
    int next_to_solve;
} LiveAnalysis;

/* Gives every move a first value. The game must have begun, and not be over. */
void live_analysis_start(LiveAnalysis *analysis, NineboardAnalyst *analyst, const GameState *state);

/* Returns after about `seconds`, or once every move is proven. */
void live_analysis_continue(LiveAnalysis *analysis, NineboardAnalyst *analyst, double seconds);

static inline bool live_analysis_is_settled(const LiveAnalysis *analysis) {
    return move_values_count_proven(&analysis->values) == analysis->values.count;
}

#endif
