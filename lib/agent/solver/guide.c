#include "agent/solver/guide.h"

void guide_guess(const Network *network, const Board *board, Guess *guess) {
    network_evaluate(network, board, guess->outputs);
    guide_set_cost(guess);
}

void guide_price_moves(const Guess *guess, unsigned moves, float costs[GRID_CELLS]) {
    int32_t best = INT32_MIN;
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        int32_t logit = guess->outputs[cell] - (int32_t)(~moves >> cell & 1) * (1 << 28);
        best = logit > best ? logit : best;
        costs[cell] = COST_REFUTED;
    }
    for (; moves != 0; moves &= moves - 1) {
        costs[grid_first(moves)] = guide_move_cost(guess, best - guess->outputs[grid_first(moves)]);
    }
}

unsigned guide_moves_within(const float costs[GRID_CELLS], float most) {
    unsigned moves = 0;
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        moves |= (unsigned)(costs[cell] <= most) << cell;
    }
    return moves;
}

/* Costs are never negative, so their bits sort as they do. With the cell below them, the loop needs
 * no branch. */
int guide_cheapest_move(const float costs[GRID_CELLS], float *second) {
    uint64_t least = UINT64_MAX, next = UINT64_MAX;
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        uint32_t bits = 0;
        memcpy(&bits, &costs[cell], sizeof bits);
        uint64_t rank = (uint64_t)bits << 4 | cell;
        uint64_t dearer = rank > least ? rank : least;
        next = dearer < next ? dearer : next;
        least = rank < least ? rank : least;
    }
    *second = costs[next & 15];
    return (int)(least & 15);
}
