/* The network's arithmetic, once for each instruction set. All give the very same outputs. */
#ifndef AGENT_NETWORK_KERNEL_H
#define AGENT_NETWORK_KERNEL_H

#include "agent/network/weights.h"

typedef struct {
    alignas(64) int16_t lanes[NETWORK_SUMS];
} Row;

/* The two layers as the vector kernels want them: for each four inputs, each output's weights. */
typedef struct {
    alignas(64) int8_t hidden[NETWORK_PRODUCTS / 4][NETWORK_HIDDEN][4];
    int8_t output[NETWORK_HIDDEN / 4][NETWORK_OUTPUTS][4];
    const Weights *weights;
} Layers;

/* What differs from the position that the sums stand for. */
typedef struct {
    int count;
    const Row *added[BOARD_COUNT];
    const Row *removed[BOARD_COUNT];
    const Row *focus; /* counts for this evaluation only */
} RowChanges;

typedef struct {
    alignas(64) int16_t lanes[ENDGAME_SUMS];
} EndgameRow;

/* The same as Layers, for one board in play. */
typedef struct {
    alignas(64) int8_t hidden[ENDGAME_PRODUCTS / 4][NETWORK_HIDDEN][4];
    int8_t output[NETWORK_HIDDEN / 4][NETWORK_OUTPUTS][4];
    const EndgameWeights *weights;
    int focus;
} EndgameLayers;

/* Rearranges a layer's weights as Layers holds them. */
static inline void kernel_group_weights(int8_t *grouped, const int8_t *weights, int outputs,
                                        int inputs) {
    for (int input = 0; input < inputs; input += 4) {
        for (int output = 0; output < outputs; output++, grouped += 4) {
            memcpy(grouped, &weights[output * inputs + input], 4);
        }
    }
}

typedef struct {
    const char *name;
    bool (*supported)(void);
    void (*add_features)(const Weights *weights, const uint16_t *features, int count, Row *row);
    /* Brings `sums` up to date, and runs the layers. */
    void (*run)(const Layers *layers, Row *sums, const RowChanges *changes,
                int32_t outputs[NETWORK_OUTPUTS]);
    /* Adds up the rows, and runs the layers. */
    void (*run_endgame)(const EndgameLayers *layers, const EndgameRow *const *rows, int count,
                        int32_t outputs[NETWORK_OUTPUTS]);
} Kernel;

/* From a hidden unit's sum to its output. */
static inline uint8_t kernel_activate(int32_t sum) {
    int32_t scaled = (sum > 0 ? sum : 0) >> LAYER_WEIGHT_BITS;
    return (uint8_t)(scaled < ACTIVATION_MAX ? scaled : ACTIVATION_MAX);
}

extern const Kernel KERNEL_AVX512, KERNEL_AVX2, KERNEL_NEON, KERNEL_SIMD128, KERNEL_PORTABLE;

/* The kernels that this machine can run, fastest first; NULL after the last. */
const Kernel *kernel_available(int index);

#endif
