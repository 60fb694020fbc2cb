#include "proof/guide.h"

#include <math.h>

/* A cost is the size over this power of the chance. */
static const float RISK = 4;
static const float MOST_LOG_COST = 60;
static const float LEAST_CHANCE = 1e-3F;

Guess guide_guess(Network *network, const Board *board) {
    int32_t outputs[NETWORK_OUTPUTS];
    network_evaluate(network, board, outputs);
    Guess guess = {.chance = 1 / (1 + expf((float)-outputs[OUTPUT_VALUE] / OUTPUT_ONE)),
                   .log_size = (float)outputs[OUTPUT_SIZE] / OUTPUT_ONE};
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        guess.logits[cell] = (float)outputs[cell] / OUTPUT_ONE;
    }
    return guess;
}

float guide_log_cost(float log_size, float chance) {
    return log_size - RISK * logf(chance + LEAST_CHANCE);
}

float guide_cost(float log_cost) {
    return expf(log_cost < 0 ? 0 : log_cost > MOST_LOG_COST ? MOST_LOG_COST : log_cost);
}

float guide_best_logit(const Guess *guess, unsigned moves) {
    float best = -INFINITY;
    for (; moves != 0; moves &= moves - 1) {
        best = guess->logits[grid_first(moves)] > best ? guess->logits[grid_first(moves)] : best;
    }
    return best;
}

int guide_forcing_win(const Board *board, unsigned safe_moves) {
    unsigned forcing = 0;
    for (unsigned moves = safe_moves; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        forcing |= (unsigned)moves_are_single(board_safe_replies(board, cell)) << cell;
    }
    for (; forcing != 0; forcing &= forcing - 1) {
        Board child;
        board_play(&child, board, grid_first(forcing));
        unsigned reply = board_safe_moves(&child);
        if (reply == 0) {
            if (board_legal_moves(&child) != 0) {
                return grid_first(forcing);
            }
            continue;
        }
        Board next;
        board_play(&next, &child, grid_first(reply));
        if (guide_forcing_win(&next, board_safe_moves(&next)) != GRID_CELLS) {
            return grid_first(forcing);
        }
    }
    return GRID_CELLS;
}
