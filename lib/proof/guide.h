/* What the solver guesses about a proof before it searches. A guess only orders the work. */
#ifndef PROOF_GUIDE_H
#define PROOF_GUIDE_H

#include "engine/network.h"

/* For a win of the side to move. */
typedef struct {
    float chance;
    float log_size;           /* of the proof, in guesses, if there is one */
    float logits[GRID_CELLS]; /* each falls by GUIDE_SHARPNESS as the log of a move's cost rises */
} Guess;

static const float GUIDE_SHARPNESS = 2;
/* What a forcing win costs, in guesses. */
static const float GUIDE_FORCING_SIZE = 0.25F;

/* The mover must not be able to win at once. */
Guess guide_guess(Network *network, const Board *board);

/* The size, raised for the risk that there is no proof. */
float guide_log_cost(float log_size, float chance);

/* From its logarithm: at least 1, and never infinite. */
float guide_cost(float log_cost);

float guide_best_logit(const Guess *guess, unsigned moves);

/* A move that wins by leaving the opponent at most one safe move at every turn, or GRID_CELLS.
 * This is exact, and cheaper than a guess. */
int guide_forcing_win(const Board *board, unsigned safe_moves);

#endif
