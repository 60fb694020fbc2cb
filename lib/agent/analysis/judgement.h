/* Whether one move is right, in sentences that say what is known and no more. */
#ifndef AGENT_ANALYSIS_JUDGEMENT_H
#define AGENT_ANALYSIS_JUDGEMENT_H

#include "agent/analysis/review.h"

/* A line of judgement, one for the move's value, and one for a better move's if there is one. */
void judgement_write(FILE *out, const Game *game, const ReviewedMove *move);

#endif
