#include "agent/search/eval.h"

#include "agent/forcing/forcing.h"

/* The forcing search does not count the moves of its win, so the score is a large estimate and no
 * proof. Alpha-beta finds the proof by following the prior. */
static bool find_forcing_win(const Board *board, int32_t outputs[NETWORK_OUTPUTS]) {
    if (grid_count(board->threats[board->side]) < FORCING_LEAST_THREATS) {
        return false;
    }
    int move = forcing_win(board);
    if (move == GRID_CELLS) {
        return false;
    }
    memset(outputs, 0, NETWORK_OUTPUTS * sizeof *outputs);
    outputs[move] = FORCING_MOVE_LOGITS * OUTPUT_ONE;
    outputs[OUTPUT_VALUE] = FORCING_WIN_LOGITS * OUTPUT_ONE;
    return true;
}

Network eval_network(const Weights *weights) {
    endgame_board_init();
    Network network = network_of(weights);
    network.shortcut = find_forcing_win;
    return network;
}
