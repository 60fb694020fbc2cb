/* A network as one thread runs it.
 *
 * The sums follow the search incrementally: for each side to move they stand for the position last
 * evaluated, and only the boards that differ from it are exchanged. A pattern's row is added up
 * from its features when it is first needed, so start-up costs nothing. */
#ifndef AGENT_NETWORK_NETWORK_H
#define AGENT_NETWORK_NETWORK_H

#include "agent/network/kernel.h"
#include "common/base/memory.h"

enum { NETWORK_CACHED_ROWS = 16384 };

/* Built in: the evaluation's correction, and the solver's guide. */
const Weights *network_play_weights(void);
const Weights *network_guide_weights(void);

/* The position that one side's sums stand for. */
typedef struct {
    Row sums;
    PatternId pattern[BOARD_COUNT];
    const Row *rows[BOARD_COUNT];
} Accumulator;

/* About 9 MB, most of it untouched in a short search. */
typedef struct {
    Layers layers;
    const Kernel *kernel;
    Accumulator by_side[2];
    int rows_used;
    uint16_t row_index[2][FEATURE_PLACES][PATTERN_COUNT]; /* 0 for a row not yet made */
    Row rows[NETWORK_CACHED_ROWS];
} Network;

/* Takes zeroed room for `wanted` networks, or fewer where memory is short. Returns how many. */
int network_take(Memory *memory, int wanted);

/* `network` must be zeroed or started before. Call it again whenever the weights change. */
void network_start(Network *network, const Weights *weights, const Kernel *kernel);

/* The mover must not be able to win at once. Outputs are in units of 1 / OUTPUT_ONE. */
void network_evaluate(Network *network, const Board *board, int32_t outputs[NETWORK_OUTPUTS]);

#endif
