/* The shapes of the networks and their weights, which are also the layouts of weights files.
 *
 * Each board's pattern, seen by the side to move, selects a few features; the board in play
 * selects a few more. Their rows add up to 256 sums. These are clipped to [0, 1] and multiplied in
 * pairs, which lets the network express "this cell is free here AND that board holds a threat".
 * A hidden layer of 32 and the outputs follow. */
#ifndef AGENT_NETWORK_WEIGHTS_H
#define AGENT_NETWORK_WEIGHTS_H

#include "agent/network/endgame_features.h"

enum {
    NETWORK_SUMS = 256,
    NETWORK_PRODUCTS = NETWORK_SUMS / 2,
    NETWORK_HIDDEN = 32,
    NETWORK_OUTPUTS = 16
};

/* Outputs 0 to 8 are the logits of the moves. The last five are unused. */
enum {
    OUTPUT_VALUE = GRID_CELLS, /* added to the line count, in logits of the chance to win */
    OUTPUT_SIZE                /* the guide's: the natural logarithm of the size of a proof */
};

/* Fixed point: 1.0 is 128 in rows, sums and activations, and 64 in the two layers' weights. */
enum {
    ACTIVATION_BITS = 7,
    ACTIVATION_MAX = 127,
    LAYER_WEIGHT_BITS = 6,
    OUTPUT_ONE = 2048 /* so an output weight can reach 8 */
};

#define WEIGHTS_MAGIC "nineboard net 1"

/* Little-endian. */
typedef struct {
    char magic[64];
    int8_t rows[FEATURE_COUNT][NETWORK_SUMS];
    int8_t hidden[NETWORK_HIDDEN][NETWORK_PRODUCTS];
    int8_t output[NETWORK_OUTPUTS][NETWORK_HIDDEN];
    int32_t hidden_bias[NETWORK_HIDDEN];
    int32_t output_bias[NETWORK_OUTPUTS];
} Weights;

enum { ENDGAME_SUMS = 128, ENDGAME_PRODUCTS = ENDGAME_SUMS / 2 };

/* The endgame guide: narrower, with more features, and with layers of its own for each board in
 * play. */
typedef struct {
    char magic[64];
    int8_t rows[ENDGAME_FEATURE_COUNT][ENDGAME_SUMS];
    int8_t hidden[BOARD_COUNT][NETWORK_HIDDEN][ENDGAME_PRODUCTS];
    int8_t output[BOARD_COUNT][NETWORK_OUTPUTS][NETWORK_HIDDEN];
    int32_t hidden_bias[BOARD_COUNT][NETWORK_HIDDEN];
    int32_t output_bias[BOARD_COUNT][NETWORK_OUTPUTS];
} EndgameWeights;

#endif
