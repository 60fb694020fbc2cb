#include "players/trap.h"

#include <math.h>

/* The opponent favours a reply by this many logits for each logit of its shallow line count, and a
 * little for its true worth. */
enum { MODEL_DEPTH = 3, MODEL_MOST_SCORE = 1500, INSIGHT_MOST_SCORE = 800 };
static const double TRUST_IN_LINES = 2;
static const double INSIGHT = 0.3;

/* A loss still counts as a score, better the further off it is: there is time for more mistakes. */
enum { LOSS_AT_ONCE = -2400, LOSS_PER_MOVE = 50, HOPE_SCALE = 300 };

static int clamp(int score, int most) {
    return score_max(-most, score_min(score, most));
}

static int score_within(Engine *engine, const Board *board, EngineLimits limits) {
    return board_legal_moves(board) == 0 ? 0 : engine_search(engine, board, &limits).score;
}

/* The points to expect after a safe move, given `share` of the time that is left. */
static double hope_after(const Trapper *trapper, const Board *board, int cell, double share) {
    Board child;
    board_play(&child, board, cell);
    unsigned replies = board_safe_moves(&child);
    uint64_t nodes =
        trapper->nodes / grid_count(board_safe_moves(board)) / grid_count(replies | !replies);
    Budget budget = meter_budget_share(&trapper->budget, share);
    double hope = 0, all_appeal = 0;
    for (; replies != 0; replies &= replies - 1) {
        Board next;
        board_play(&next, &child, grid_first(replies));
        int look = score_within(trapper->model, &next,
                                (EngineLimits){.budget.deadline = INFINITY, .depth = MODEL_DEPTH});
        int worth = score_within(
            trapper->judge, &next,
            (EngineLimits){.budget = meter_budget_share(&budget, 0.8 / grid_count(replies)),
                           .nodes = nodes + 1});
        if (score_is_loss(worth)) {
            worth = LOSS_AT_ONCE + LOSS_PER_MOVE * score_moves_to_end(worth);
        }
        double appeal = exp(-(TRUST_IN_LINES * clamp(look, MODEL_MOST_SCORE) +
                              INSIGHT * clamp(worth, INSIGHT_MOST_SCORE)) /
                            SCORE_PER_LOGIT);
        hope += appeal / (1 + exp(-(double)worth / HOPE_SCALE));
        all_appeal += appeal;
    }
    return all_appeal > 0 ? hope / all_appeal : 1;
}

int trap_choose(const Trapper *trapper, const Board *board) {
    int best = GRID_CELLS;
    double most_hope = -1;
    for (unsigned moves = board_safe_moves(board); moves != 0; moves &= moves - 1) {
        if (meter_budget_is_spent(&trapper->budget)) {
            return GRID_CELLS;
        }
        double hope = hope_after(trapper, board, grid_first(moves), 1.0 / grid_count(moves));
        best = hope > most_hope ? grid_first(moves) : best;
        most_hope = fmax(hope, most_hope);
    }
    return best;
}
