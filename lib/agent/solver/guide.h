/* What the solver guesses about a proof before it searches. A guess only orders the work.
 *
 * A guide is a network that gives the chance to win, the size of the proof, and how much
 * dearer each move is than the best. The cost of a proof is its size, raised for the risk that
 * there is none. */
#ifndef AGENT_SOLVER_GUIDE_H
#define AGENT_SOLVER_GUIDE_H

#include "agent/network/network.h"
#include "agent/solver/tuning.h"

#include <math.h>

/* Only these two costs are facts, and no guess gives either. */
static const float COST_PROVEN = 0;
static const float COST_REFUTED = INFINITY;
/* No sum of estimates goes beyond this, so that none overflows and reads as refuted. */
static const float COST_MOST = 1e30F;
/* A guess is lower, so that its dearest move stays within that. */
static const float GUIDE_MOST_COST = 1e25F;

enum { GUIDE_MOST_LOG_SIZE = 30 * OUTPUT_ONE, GUIDE_MOST_LOGIT = 20 * OUTPUT_ONE };

/* For a win of the side to move. */
typedef struct {
    float cost; /* from 1 to GUIDE_MOST_COST */
    int32_t outputs[NETWORK_OUTPUTS];
} Guess;

static inline bool cost_is_settled(float cost) {
    return cost == COST_PROVEN || cost == COST_REFUTED;
}

/* Unlike fminf, this is one instruction. */
static inline float cost_min(float first, float second) {
    return first < second ? first : second;
}

/* The cost of proving both. */
static inline float cost_add(float first, float second) {
    return first == COST_REFUTED || second == COST_REFUTED ? COST_REFUTED
                                                           : cost_min(first + second, COST_MOST);
}

/* e to the power of an output, to within 6%: a float's bits are nearly its logarithm. This is far
 * cheaper than expf, and the same on every machine. */
static inline float guide_exp(int32_t output, int32_t least, int32_t most) {
    enum { BITS_OF_ONE = 127 << 23, BITS_PER_E = 12102203 };
    output = output < least ? least : output > most ? most : output;
    int32_t bits = BITS_OF_ONE + output * (BITS_PER_E / OUTPUT_ONE);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float guide_size(const Guess *guess) {
    return guide_exp(guess->outputs[OUTPUT_SIZE], 0, GUIDE_MOST_LOG_SIZE);
}

/* Sets the cost from the outputs. */
static inline void guide_set_cost(Guess *guess) {
    float odds_against =
        guide_exp(-guess->outputs[OUTPUT_VALUE], -GUIDE_MOST_LOGIT, GUIDE_MOST_LOGIT);
    float risk = (1 + odds_against) / (1 + GUIDE_LEAST_CHANCE * odds_against);
    float against = risk > GUIDE_STEEPER_RISK ? risk / GUIDE_STEEPER_RISK : 1;
    float factor = (risk * risk) * (risk * risk) * (against * against); /* see GUIDE_RISK */
    guess->cost = cost_min(guide_size(guess) * factor, GUIDE_MOST_COST);
}

/* The cost of a move whose logit trails the best by `gap`. */
static inline float guide_move_cost(const Guess *guess, int32_t gap) {
    return guess->cost * guide_exp(gap / (int32_t)GUIDE_SHARPNESS, 0,
                                   GUIDE_MOST_LOGIT / (int32_t)GUIDE_SHARPNESS);
}

/* The mover must not be able to win at once. */
void guide_guess(const Network *network, const Board *board, Guess *guess);

/* Sets the cost of each of the moves, and that of any other cell to COST_REFUTED. The cheapest
 * costs what the guess does. */
void guide_price_moves(const Guess *guess, unsigned moves, float costs[GRID_CELLS]);

/* The cells that cost at most `most`, which must be finite. */
unsigned guide_moves_within(const float costs[GRID_CELLS], float most);

/* Returns the cheapest cell, and sets `second` to the cost of the next. */
int guide_cheapest_move(const float costs[GRID_CELLS], float *second);

#endif
