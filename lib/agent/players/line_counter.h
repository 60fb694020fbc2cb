/* The opponent that lures and traps are made for: one that goes mostly by the line count. */
#ifndef AGENT_PLAYERS_LINE_COUNTER_H
#define AGENT_PLAYERS_LINE_COUNTER_H

#include "agent/search/score.h"

#include <math.h>

/* A reply's odds of being played. `look` is the line count after it, and `worth` the true score,
 * both for us. */
static inline double line_counter_appeal(int look, double worth) {
    const double TRUST_IN_LINES = 2, INSIGHT = 0.5; /* logits of appeal for a logit of each */
    return exp(-(TRUST_IN_LINES * look + INSIGHT * worth) / SCORE_PER_LOGIT);
}

#endif
