/* The endgame guide as one thread runs it.
 *
 * It is half as wide as the other networks, and makes up for that by being told what they have to
 * work out: each side's mobility on each board, and the safe replies to each move. Those change too
 * much from one position to the next to be followed incrementally, so every evaluation adds up
 * some twenty rows. Each row is the sum of a few features, made when it is first needed. */
#ifndef AGENT_NETWORK_ENDGAME_NETWORK_H
#define AGENT_NETWORK_ENDGAME_NETWORK_H

#include "agent/network/kernel.h"

enum { ENDGAME_CACHED_ROWS = 16384 };

const EndgameWeights *network_endgame_weights(void);

/* About 4 MB, most of it untouched in a short search. */
typedef struct {
    EndgameLayers layers[BOARD_COUNT]; /* by the board in play */
    const EndgameWeights *weights;
    const Kernel *kernel;
    int rows_used;
    uint16_t row_index[ENDGAME_INPUT_COUNT]; /* 0 for a row not yet made */
    EndgameRow rows[ENDGAME_CACHED_ROWS];
} EndgameNetwork;

/* `network` must be zeroed or started before. Call it again whenever the weights change. */
void endgame_network_start(EndgameNetwork *network, const EndgameWeights *weights,
                           const Kernel *kernel);

/* For the attacker to move, with those safe moves. Outputs are as for the guide. */
void endgame_network_evaluate(EndgameNetwork *network, const EndgameBoard *board,
                              Nibbles safe_moves, int32_t outputs[NETWORK_OUTPUTS]);

#endif
