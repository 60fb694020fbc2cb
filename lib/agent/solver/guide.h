/* What the solver guesses about a proof before it searches. A guess only orders the work.
 *
 * The cost of a proof is its size in guesses, raised for the risk that there is none. */
#ifndef AGENT_SOLVER_GUIDE_H
#define AGENT_SOLVER_GUIDE_H

#include "agent/network/network.h"

/* A move's logit falls by this much as the logarithm of its cost rises by 1. */
static const float GUIDE_SHARPNESS = 2;
/* The cost is the size over this power of the chance to win. */
static const float GUIDE_RISK = 4;
static const float GUIDE_LEAST_CHANCE = 1e-3F;
/* What a forcing win costs. */
static const float GUIDE_FORCING_SIZE = 0.25F;

/* For a win of the side to move. */
typedef struct {
    float cost; /* at least 1, and never infinite */
    int32_t outputs[NETWORK_OUTPUTS];
} Guess;

/* The mover must not be able to win at once. */
void guide_guess(Network *network, const Board *board, Guess *guess);

/* Sets the cost of each of the moves. That of the cheapest is the guess's. */
void guide_price_moves(const Guess *guess, unsigned moves, float costs[GRID_CELLS]);

#endif
