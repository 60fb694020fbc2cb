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
static void multiply_pairs(const Row *sums, const Row *focus, int16_t *restrict products) {
    int16_t clipped[NETWORK_SUMS];
    for (int lane = 0; lane < NETWORK_SUMS; lane++) {
        clipped[lane] = clip((int16_t)(sums->lanes[lane] + focus->lanes[lane]));
    }
    enum { QUARTER = NETWORK_SUMS / 4 };
    for (int i = 0; i < QUARTER; i++) {
        const int16_t *lane = &clipped[i];
        products[2 * i] = (int16_t)(lane[0] * lane[QUARTER]) >> ACTIVATION_BITS;
        products[2 * i + 1] = (int16_t)(lane[2 * QUARTER] * lane[3 * QUARTER]) >> ACTIVATION_BITS;
    }
}

static inline int32_t dot(const int16_t *inputs, const int8_t *weights, int count) {
    int32_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += inputs[i] * weights[i];
    }
    return sum;
}

static void run(const Layers *layers, Row *sums, const RowChanges *changes,
                int32_t outputs[NETWORK_OUTPUTS]) {
    const Weights *weights = layers->weights;
    for (int i = 0; i < changes->count; i++) {
        replace_row(sums, changes->added[i], changes->removed[i]);
    }
    int16_t products[NETWORK_PRODUCTS];
    multiply_pairs(sums, changes->focus, products);
    int16_t hidden[NETWORK_HIDDEN];
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        int32_t sum = weights->hidden_bias[i] + dot(products, weights->hidden[i], NETWORK_PRODUCTS);
        hidden[i] = kernel_activate(sum);
    }
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        outputs[i] = weights->output_bias[i] + dot(hidden, weights->output[i], NETWORK_HIDDEN);
    }
}

const Kernel KERNEL_PORTABLE = {"portable", supported, add_features, run};
