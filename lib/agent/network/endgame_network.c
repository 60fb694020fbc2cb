#include "agent/network/endgame_network.h"

static void forget_rows(EndgameNetwork *network) {
    if (network->rows_used != 0) {
        memset(network->row_index, 0, sizeof network->row_index);
    }
    network->rows_used = 1;
}

void endgame_network_start(EndgameNetwork *network, const EndgameWeights *weights,
                           const Kernel *kernel) {
    endgame_board_init();
    for (int focus = 0; focus < BOARD_COUNT; focus++) {
        EndgameLayers *layers = &network->layers[focus];
        kernel_group_weights((int8_t *)layers->hidden, (const int8_t *)weights->hidden[focus],
                             NETWORK_HIDDEN, ENDGAME_PRODUCTS);
        kernel_group_weights((int8_t *)layers->output, (const int8_t *)weights->output[focus],
                             NETWORK_OUTPUTS, NETWORK_HIDDEN);
        layers->weights = weights;
        layers->focus = focus;
    }
    network->weights = weights;
    network->kernel = kernel;
    forget_rows(network);
}

__attribute__((noinline)) static uint16_t make_row(EndgameNetwork *network, unsigned input) {
    uint16_t features[FEATURES_MOST_ACTIVE];
    int count = endgame_features_list(input, features);
    EndgameRow sum = {{0}};
    for (int i = 0; i < count; i++) {
        for (int lane = 0; lane < ENDGAME_SUMS; lane++) {
            sum.lanes[lane] += network->weights->rows[features[i]][lane];
        }
    }
    network->rows[network->rows_used] = sum;
    network->row_index[input] = (uint16_t)network->rows_used;
    return (uint16_t)network->rows_used++;
}

static inline const EndgameRow *row_of(EndgameNetwork *network, unsigned input) {
    uint16_t index = network->row_index[input];
    return &network->rows[__builtin_expect(index != 0, 1) ? index : make_row(network, input)];
}

void endgame_network_evaluate(EndgameNetwork *network, const EndgameBoard *board,
                              Nibbles safe_moves, int32_t outputs[NETWORK_OUTPUTS]) {
    if (network->rows_used + ENDGAME_MOST_INPUTS > ENDGAME_CACHED_ROWS) {
        forget_rows(network);
    }
    const EndgameRow *rows[ENDGAME_MOST_INPUTS];
    unsigned inputs[ENDGAME_FIXED_INPUTS];
    endgame_fixed_inputs(board, inputs);
#pragma GCC unroll 16
    for (int i = 0; i < ENDGAME_FIXED_INPUTS; i++) {
        rows[i] = row_of(network, inputs[i]);
    }
    int count = ENDGAME_FIXED_INPUTS;
    unsigned threats = nibbles_to_mask(board->threats[ATTACKER]);
    for (; safe_moves != 0; safe_moves &= safe_moves - 1) {
        rows[count++] =
            row_of(network, endgame_move_input(board, threats, nibbles_first(safe_moves)));
    }
    network->kernel->run_endgame(&network->layers[board->focus], rows, count, outputs);
}
