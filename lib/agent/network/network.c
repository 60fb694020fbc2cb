#include "agent/network/network.h"

#include <string.h>

int network_take(Memory *memory, int wanted) {
    bool taken = memory_take(memory, wanted * sizeof(Network), sizeof(Network));
    return taken ? (int)(memory->size / sizeof(Network)) : 0;
}

/* Row 0 stays zero. It stands for the boards of an accumulator that holds no position. */
static void forget_rows(Network *network) {
    if (network->rows_used != 0) {
        memset(network->row_index, 0, sizeof network->row_index);
    }
    network->rows_used = 1;
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        Accumulator *accumulator = &network->by_side[side];
        accumulator->sums = network->rows[0];
        for (int index = 0; index < BOARD_COUNT; index++) {
            accumulator->pattern[index] = PATTERN_COUNT;
            accumulator->rows[index] = &network->rows[0];
        }
    }
}

void network_start(Network *network, const Weights *weights, const Kernel *kernel) {
    Layers *layers = &network->layers;
    kernel_group_weights((int8_t *)layers->hidden, (const int8_t *)weights->hidden, NETWORK_HIDDEN,
                         NETWORK_PRODUCTS);
    kernel_group_weights((int8_t *)layers->output, (const int8_t *)weights->output, NETWORK_OUTPUTS,
                         NETWORK_HIDDEN);
    layers->weights = weights;
    network->kernel = kernel;
    forget_rows(network);
}

static uint16_t make_row(Network *network, PatternId id, Side side, int place) {
    uint16_t features[FEATURES_MOST_ACTIVE];
    int count = features_list(id, side, place, features);
    network->kernel->add_features(network->layers.weights, features, count,
                                  &network->rows[network->rows_used]);
    return (uint16_t)network->rows_used++;
}

static inline const Row *row_of(Network *network, PatternId id, Side side, int place) {
    uint16_t *index = &network->row_index[side][place][id];
    if (*index == 0) {
        *index = make_row(network, id, side, place);
    }
    return &network->rows[*index];
}

void network_evaluate(Network *network, const Board *board, int32_t outputs[NETWORK_OUTPUTS]) {
    if (network->rows_used + BOARD_COUNT + 1 > NETWORK_CACHED_ROWS) {
        forget_rows(network);
    }
    Accumulator *accumulator = &network->by_side[board->side];
    RowChanges changes;
    changes.count = 0;
    changes.focus =
        row_of(network, board->pattern[board->focus], board->side, BOARD_COUNT + board->focus);
    unsigned changed = 0;
#pragma GCC unroll 9
    for (int index = 0; index < BOARD_COUNT; index++) {
        changed |= (unsigned)(accumulator->pattern[index] != board->pattern[index]) << index;
    }
    for (; changed != 0; changed &= changed - 1) {
        int index = grid_first(changed);
        accumulator->pattern[index] = board->pattern[index];
        changes.removed[changes.count] = accumulator->rows[index];
        accumulator->rows[index] = row_of(network, board->pattern[index], board->side, index);
        changes.added[changes.count++] = accumulator->rows[index];
    }
    network->kernel->run(&network->layers, &accumulator->sums, &changes, outputs);
}
