/* The body of every vector kernel. The file that includes it first defines:
 *
 *     VECTOR_BYTES   the width of a register
 *     VECTOR_TARGET  the attribute that lets a function use the instruction set
 *     Shorts, Ints   registers of int16 and of int32
 *     Shorts widen(const int8_t *bytes)
 *     Shorts clip(Shorts values)                            to 0..ACTIVATION_MAX
 *     Ints dot(Ints sums, int32_t four, const int8_t *row)  adds four bytes times four weights
 *     void activate(Ints sums, uint8_t *out)                as kernel_activate
 *
 * Loops are unrolled so that their arrays live in registers. */
#include <string.h>

enum {
    SHORT_LANES = VECTOR_BYTES / 2,
    INT_LANES = VECTOR_BYTES / 4,
    ROW_VECTORS = NETWORK_SUMS / SHORT_LANES,
    ENDGAME_VECTORS = ENDGAME_SUMS / SHORT_LANES,
    /* Enough independent sums to hide the latency of `dot`. */
    CHAINS = VECTOR_BYTES / 16
};

/* Given a count, clang unrolls before it inlines and knows the length, and keeps arrays in memory.
 */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif
#ifndef INPUT_LOOP /* A kernel may keep the loop over a layer's inputs rolled. */
#define INPUT_LOOP UNROLLED
#endif
#define VECTOR_INLINE static inline __attribute__((always_inline)) VECTOR_TARGET

VECTOR_INLINE Shorts load_lanes(const int16_t *row, int vector) {
    Shorts lanes;
    memcpy(&lanes, &row[vector * SHORT_LANES], sizeof lanes);
    return lanes;
}

VECTOR_TARGET static void add_features(const Weights *weights, const uint16_t *features, int count,
                                       Row *row) {
    Shorts sums[ROW_VECTORS] = {0};
    for (int i = 0; i < count; i++) {
        UNROLLED for (int vector = 0; vector < ROW_VECTORS; vector++) {
            sums[vector] += widen(&weights->rows[features[i]][vector * SHORT_LANES]);
        }
    }
    memcpy(row, sums, sizeof sums);
}

VECTOR_INLINE void update_sums(Row *sums, const RowChanges *changes, Shorts lanes[ROW_VECTORS]) {
    UNROLLED for (int vector = 0; vector < ROW_VECTORS; vector++) {
        lanes[vector] = load_lanes(sums->lanes, vector);
    }
    for (int i = 0; i < changes->count; i++) {
        UNROLLED for (int vector = 0; vector < ROW_VECTORS; vector++) {
            lanes[vector] += load_lanes(changes->added[i]->lanes, vector) -
                             load_lanes(changes->removed[i]->lanes, vector);
        }
    }
    UNROLLED for (int vector = 0; vector < ROW_VECTORS; vector++) {
        memcpy(&sums->lanes[vector * SHORT_LANES], &lanes[vector], sizeof(Shorts));
        lanes[vector] = clip(lanes[vector] + load_lanes(changes->focus->lanes, vector));
    }
}

/* Each 16-bit lane takes one product in its low byte and one in its high byte. */
VECTOR_INLINE void multiply_pairs(const Shorts *lanes, int vector_count, uint8_t *products) {
    int quarter = vector_count / 4;
    UNROLLED for (int i = 0; i < quarter; i++) {
        Shorts low = lanes[i] * lanes[quarter + i] >> ACTIVATION_BITS;
        Shorts high = lanes[2 * quarter + i] * lanes[3 * quarter + i] >> ACTIVATION_BITS;
        Shorts both = low | high << 8;
        memcpy(&products[i * VECTOR_BYTES], &both, sizeof both);
    }
}

VECTOR_INLINE void run_layer(const uint8_t *inputs, int input_count, const int8_t *weights,
                             const int32_t *bias, Ints *outputs, int vector_count) {
    Ints sums[CHAINS][NETWORK_HIDDEN / INT_LANES] = {0};
    /* Makes the compiler broadcast from memory, which is free, instead of shuffling registers. */
    __asm__("" : : "r"(inputs) : "memory");
    INPUT_LOOP for (int group = 0; group < input_count / 4; group++) {
        int32_t four = 0;
        memcpy(&four, &inputs[4 * group], sizeof four);
        UNROLLED for (int vector = 0; vector < vector_count; vector++) {
            Ints *sum = &sums[group % CHAINS][vector];
            *sum = dot(*sum, four, &weights[(group * vector_count + vector) * VECTOR_BYTES]);
        }
    }
    UNROLLED for (int vector = 0; vector < vector_count; vector++) {
        memcpy(&outputs[vector], &bias[vector * INT_LANES], sizeof(Ints));
        UNROLLED for (int chain = 0; chain < CHAINS; chain++) {
            outputs[vector] += sums[chain][vector];
        }
    }
}

/* From the clipped sums to the outputs. */
VECTOR_INLINE void run_layers(const Shorts *lanes, int vector_count, const int8_t *hidden_weights,
                              const int32_t *hidden_bias, const int8_t *output_weights,
                              const int32_t *output_bias, int32_t outputs[NETWORK_OUTPUTS]) {
    alignas(64) uint8_t products[NETWORK_PRODUCTS];
    alignas(64) uint8_t hidden[NETWORK_HIDDEN];
    Ints totals[NETWORK_HIDDEN / INT_LANES];
    multiply_pairs(lanes, vector_count, products);
    run_layer(products, vector_count * SHORT_LANES / 2, hidden_weights, hidden_bias, totals,
              NETWORK_HIDDEN / INT_LANES);
    UNROLLED for (int vector = 0; vector < NETWORK_HIDDEN / INT_LANES; vector++) {
        activate(totals[vector], &hidden[vector * INT_LANES]);
    }
    run_layer(hidden, NETWORK_HIDDEN, output_weights, output_bias, totals,
              NETWORK_OUTPUTS / INT_LANES);
    memcpy(outputs, totals, NETWORK_OUTPUTS * sizeof *outputs);
}

VECTOR_TARGET static void run(const Layers *layers, Row *sums, const RowChanges *changes,
                              int32_t outputs[NETWORK_OUTPUTS]) {
    Shorts lanes[ROW_VECTORS];
    update_sums(sums, changes, lanes);
    run_layers(lanes, ROW_VECTORS, (const int8_t *)layers->hidden, layers->weights->hidden_bias,
               (const int8_t *)layers->output, layers->weights->output_bias, outputs);
}

VECTOR_TARGET static void run_endgame(const EndgameLayers *layers, const EndgameRow *const *rows,
                                      int count, int32_t outputs[NETWORK_OUTPUTS]) {
    Shorts lanes[ENDGAME_VECTORS] = {0};
    for (int i = 0; i < count; i++) {
        UNROLLED for (int vector = 0; vector < ENDGAME_VECTORS; vector++) {
            lanes[vector] += load_lanes(rows[i]->lanes, vector);
        }
    }
    UNROLLED for (int vector = 0; vector < ENDGAME_VECTORS; vector++) {
        lanes[vector] = clip(lanes[vector]);
    }
    run_layers(lanes, ENDGAME_VECTORS, (const int8_t *)layers->hidden,
               layers->weights->hidden_bias[layers->focus], (const int8_t *)layers->output,
               layers->weights->output_bias[layers->focus], outputs);
}
