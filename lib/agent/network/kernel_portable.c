/* The definition of the network's arithmetic, in plain C. */
#include "agent/network/kernel.h"

static bool supported(void) {
    return true;
}

static void add_features(const Weights *weights, const uint16_t *features, int count, Row *row) {
    Row sum = {{0}};
    for (int i = 0; i < count; i++) {
        for (int lane = 0; lane < NETWORK_SUMS; lane++) {
            sum.lanes[lane] += weights->rows[features[i]][lane];
        }
    }
    *row = sum;
}

static void replace_row(Row *restrict sums, const Row *added, const Row *removed) {
    for (int lane = 0; lane < NETWORK_SUMS; lane++) {
        sums->lanes[lane] += added->lanes[lane] - removed->lanes[lane];
    }
}

static int16_t clip(int16_t value) {
    int16_t capped = value < ACTIVATION_MAX ? value : ACTIVATION_MAX;
    return capped > 0 ? capped : 0;
}

/* Neighbouring products come from the two halves of the sums, as no vector kernel then shuffles. */
static inline void multiply_pairs(const int16_t *clipped, int count, int16_t *restrict products) {
    int quarter = count / 4;
    for (int i = 0; i < quarter; i++) {
        const int16_t *lane = &clipped[i];
        products[2 * i] = (int16_t)(lane[0] * lane[quarter]) >> ACTIVATION_BITS;
        products[2 * i + 1] = (int16_t)(lane[2 * quarter] * lane[3 * quarter]) >> ACTIVATION_BITS;
    }
}

static inline int32_t dot(const int16_t *inputs, const int8_t *weights, int count) {
    int32_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += inputs[i] * weights[i];
    }
    return sum;
}

/* From the clipped sums to the outputs. Inlined, so that the loops have fixed lengths. */
__attribute__((always_inline)) static inline void
run_layers(const int16_t *clipped, int count, const int8_t *hidden_weights,
           const int32_t *hidden_bias, const int8_t *output_weights, const int32_t *output_bias,
           int32_t outputs[NETWORK_OUTPUTS]) {
    int16_t products[NETWORK_PRODUCTS] = {0};
    multiply_pairs(clipped, count, products);
    int16_t hidden[NETWORK_HIDDEN];
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        hidden[i] = kernel_activate(hidden_bias[i] +
                                    dot(products, &hidden_weights[i * (count / 2)], count / 2));
    }
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        outputs[i] =
            output_bias[i] + dot(hidden, &output_weights[i * NETWORK_HIDDEN], NETWORK_HIDDEN);
    }
}

static void run(const Layers *layers, Row *sums, const RowChanges *changes,
                int32_t outputs[NETWORK_OUTPUTS]) {
    const Weights *weights = layers->weights;
    for (int i = 0; i < changes->count; i++) {
        replace_row(sums, changes->added[i], changes->removed[i]);
    }
    int16_t clipped[NETWORK_SUMS];
    for (int lane = 0; lane < NETWORK_SUMS; lane++) {
        clipped[lane] = clip((int16_t)(sums->lanes[lane] + changes->focus->lanes[lane]));
    }
    run_layers(clipped, NETWORK_SUMS, (const int8_t *)weights->hidden, weights->hidden_bias,
               (const int8_t *)weights->output, weights->output_bias, outputs);
}

static void run_endgame(const EndgameLayers *layers, const EndgameRow *const *rows, int count,
                        int32_t outputs[NETWORK_OUTPUTS]) {
    const EndgameWeights *weights = layers->weights;
    int focus = layers->focus;
    int16_t sums[ENDGAME_SUMS] = {0};
    for (int i = 0; i < count; i++) {
        for (int lane = 0; lane < ENDGAME_SUMS; lane++) {
            sums[lane] += rows[i]->lanes[lane];
        }
    }
    for (int lane = 0; lane < ENDGAME_SUMS; lane++) {
        sums[lane] = clip(sums[lane]);
    }
    run_layers(sums, ENDGAME_SUMS, (const int8_t *)weights->hidden[focus],
               weights->hidden_bias[focus], (const int8_t *)weights->output[focus],
               weights->output_bias[focus], outputs);
}

const Kernel KERNEL_PORTABLE = {"portable", supported, add_features, run, run_endgame};
