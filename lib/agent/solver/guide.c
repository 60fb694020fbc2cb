#include "agent/solver/guide.h"

#include <string.h>

enum { MOST_LOG_SIZE = 30 * OUTPUT_ONE, MOST_LOGIT = 20 * OUTPUT_ONE };

static inline int32_t clamp(int32_t value, int32_t least, int32_t most) {
    return value < least ? least : value > most ? most : value;
}

/* e to the power of an output, to within 6%: a float's bits are nearly its logarithm. This is far
 * cheaper than expf, and the same on every machine. */
static inline float rough_exp(int32_t output) {
    enum { BITS_OF_ONE = 127 << 23, BITS_PER_E = 12102203 };
    int32_t bits = BITS_OF_ONE + output * (BITS_PER_E / OUTPUT_ONE);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void guide_guess(Network *network, const Board *board, Guess *guess) {
    network_evaluate(network, board, guess->outputs);
    float odds_against = rough_exp(-clamp(guess->outputs[OUTPUT_VALUE], -MOST_LOGIT, MOST_LOGIT));
    float risk = (1 + odds_against) / (1 + GUIDE_LEAST_CHANCE * odds_against);
    float size = rough_exp(clamp(guess->outputs[OUTPUT_SIZE], 0, MOST_LOG_SIZE));
    guess->cost = size * (risk * risk) * (risk * risk); /* to the power of GUIDE_RISK */
}

void guide_price_moves(const Guess *guess, unsigned moves, float costs[GRID_CELLS]) {
    int32_t best = INT32_MIN;
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        int32_t logit = guess->outputs[cell] - (int32_t)(~moves >> cell & 1) * (1 << 28);
        best = logit > best ? logit : best;
    }
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        int32_t gap = clamp(best - guess->outputs[cell], 0, MOST_LOGIT);
        costs[cell] = guess->cost * rough_exp(gap / (int32_t)GUIDE_SHARPNESS);
    }
}
