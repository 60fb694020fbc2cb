#include "agent/players/trap.h"

#include "agent/players/line_counter.h"

#include <math.h>

/* How far the opponent looks before it counts lines. */
enum { MODEL_DEPTH = 3 };

/* A move is worth this share of the expected reply, and for the rest the best one. */
static const double FAITH_IN_ERROR = 0.7;

/* Scores beyond these say no more. A loss is better the further off it is, as there is time for
 * more mistakes. */
enum { CLEAR_WIN = 600, CLEAR_LOSS = -1500, LOSS_AT_ONCE = -2400, LOSS_PER_MOVE = 50 };

static Board board_after(const Board *board, int cell) {
    Board child;
    board_play(&child, board, cell);
    return child;
}

static int score_within(Engine *engine, const Board *board, EngineLimits limits) {
    return board_legal_moves(board) == 0 ? 0 : engine_search(engine, board, &limits).score;
}

/* Takes one of `parts` equal parts out of what is left. */
static Trapper take_part(Trapper *left, double parts) {
    Trapper part = *left;
    part.budget = meter_budget_share(&left->budget, 1 / parts);
    if (left->nodes != 0) {
        part.nodes = (uint64_t)ceil((double)left->nodes / parts);
        left->nodes -= part.nodes < left->nodes ? part.nodes : 0;
    }
    return part;
}

static int judge(Trapper trapper, const Board *board) {
    return score_within(trapper.judge, board,
                        (EngineLimits){.budget = trapper.budget, .nodes = trapper.nodes});
}

static double appeal(const Trapper *trapper, const Board *after_reply, int worth) {
    EngineLimits glance = {.budget.deadline = INFINITY, .depth = MODEL_DEPTH};
    int look =
        score_clamp(score_within(trapper->model, after_reply, glance), CLEAR_LOSS, -CLEAR_LOSS);
    return line_counter_appeal(look, score_clamp(worth, -CLEAR_WIN, CLEAR_WIN));
}

/* The score to expect, with the opponent to move. */
static double expected_score(Trapper left, const Board *board) {
    double sum = 0, all_appeal = 0;
    int worst = CLEAR_WIN;
    for (unsigned replies = board_safe_moves(board); replies != 0; replies &= replies - 1) {
        Board next = board_after(board, grid_first(replies));
        int score = judge(take_part(&left, grid_count(replies)), &next);
        int worth = score_is_loss(score) ? LOSS_AT_ONCE + LOSS_PER_MOVE * score_moves_to_end(score)
                                         : score_clamp(score, CLEAR_LOSS, CLEAR_WIN);
        double weight = appeal(&left, &next, worth);
        sum += weight * worth;
        all_appeal += weight;
        worst = score_min(worst, worth);
    }
    if (all_appeal == 0) {
        return board_legal_moves(board) == 0 ? 0 : SCORE_WIN;
    }
    return FAITH_IN_ERROR * sum / all_appeal + (1 - FAITH_IN_ERROR) * worst;
}

int trap_choose(const Trapper *trapper, const Board *board) {
    Trapper left = *trapper;
    unsigned moves = board_distinct_moves(board, board_safe_moves(board));
    int best = grid_first(moves);
    double best_score = -INFINITY;
    for (unsigned rest = moves_are_single(moves) ? 0 : moves; rest != 0; rest &= rest - 1) {
        if (meter_budget_is_spent(&left.budget)) {
            return GRID_CELLS;
        }
        Board child = board_after(board, grid_first(rest));
        double score = expected_score(take_part(&left, grid_count(rest)), &child);
        best = score > best_score ? grid_first(rest) : best;
        best_score = fmax(score, best_score);
    }
    return best;
}
