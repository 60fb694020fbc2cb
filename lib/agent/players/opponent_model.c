#include "agent/players/opponent_model.h"

#include <math.h>

/* A reply's odds of being played. `look` is the line count after it, and `worth` the true score,
 * both for us. */
static double reply_odds(int look, double worth) {
    return exp(-(MODEL_TRUST_IN_LINES * look + MODEL_INSIGHT * worth) / SCORE_PER_LOGIT);
}

typedef struct {
    Evaluator *evaluator;
    uint64_t nodes;
} LureSearch;

static double before_reply(LureSearch *search, const Node *node, int replies);

static double after_own_move(LureSearch *search, const Node *node, int cell, int replies) {
    Node child;
    eval_update(search->evaluator, &child, node, cell);
    return before_reply(search, &child, replies);
}

static double best_of_likely_moves(LureSearch *search, const Node *node, unsigned moves,
                                   const int priors[GRID_CELLS], int replies) {
    int least_prior = priors[eval_likeliest_move(priors, moves)] - LURE_PRIOR_MARGIN;
    double best = LURE_CLEAR_LOSS;
    for (int tried = 0; tried < LURE_OWN_MOVES && moves != 0; tried++) {
        int cell = eval_likeliest_move(priors, moves);
        if (priors[cell] >= least_prior) {
            best = fmax(best, after_own_move(search, node, cell, replies));
        }
        moves ^= 1U << cell;
    }
    return best;
}

/* This and `before_reply` give our expected score, with so many replies still to come. */
static double before_own_move(LureSearch *search, const Node *node, int replies) {
    unsigned safe = board_safe_moves(&node->board);
    search->nodes++;
    if (safe == 0) {
        return board_legal_moves(&node->board) == 0 ? 0 : LURE_CLEAR_LOSS;
    }
    if (moves_are_single(safe)) {
        return after_own_move(search, node, grid_first(safe), replies);
    }
    int priors[GRID_CELLS];
    int score = eval_with_priors(search->evaluator, node, safe, priors);
    return replies <= 0 || score >= MODEL_CLEAR_WIN
               ? score_clamp(score, LURE_CLEAR_LOSS, MODEL_CLEAR_WIN)
               : best_of_likely_moves(search, node, safe, priors, replies);
}

static double mean_over_replies(LureSearch *search, const Node *node, unsigned safe, int replies) {
    double sum = 0, all_odds = 0;
    for (; safe != 0; safe &= safe - 1) {
        int cell = grid_first(safe);
        Node child;
        eval_update(search->evaluator, &child, node, cell);
        double worth = before_own_move(search, &child, replies - 1);
        int look = lines_score(search->evaluator->lines, child.count, &child.board,
                               board_safe_moves(&child.board));
        double odds = reply_odds(look, worth);
        sum += odds * worth;
        all_odds += odds;
    }
    return sum / all_odds;
}

static double before_reply(LureSearch *search, const Node *node, int replies) {
    unsigned safe = board_safe_moves(&node->board);
    search->nodes++;
    if (safe == 0) {
        return board_legal_moves(&node->board) == 0 ? 0 : MODEL_CLEAR_WIN;
    }
    return replies > 0 || moves_are_single(safe)
               ? mean_over_replies(search, node, safe, replies)
               : score_clamp(-eval_score(search->evaluator, node, safe), LURE_CLEAR_LOSS,
                             MODEL_CLEAR_WIN);
}

uint64_t lure_rate_moves(Evaluator *evaluator, const Board *board, int replies,
                         int bonus[GRID_CELLS]) {
    LureSearch search = {evaluator, 0};
    Node root = eval_reset(evaluator, board);
    for (unsigned moves = board_safe_moves(board); moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        bonus[cell] = (int)(LURE_WEIGHT * after_own_move(&search, &root, cell, replies));
    }
    return search.nodes;
}

/* A trap takes dozens of short searches, and on several threads each would end with a wait. */
static int score_within(Engine *engine, const Board *board, EngineLimits limits) {
    limits.one_thread = true;
    return board_legal_moves(board) == 0 ? 0 : engine_search(engine, board, &limits).score;
}

/* Takes one of `parts` equal parts out of what is left. */
static TrapSearch take_part(TrapSearch *left, double parts) {
    TrapSearch part = *left;
    part.budget = meter_budget_share(&left->budget, 1 / parts);
    if (left->nodes != 0) {
        part.nodes = (uint64_t)ceil((double)left->nodes / parts);
        left->nodes -= part.nodes < left->nodes ? part.nodes : 0;
    }
    return part;
}

static int judge(TrapSearch search, const Board *board) {
    return score_within(search.judge, board,
                        (EngineLimits){.budget = search.budget, .nodes = search.nodes});
}

static double searched_reply_odds(const TrapSearch *search, const Board *after_reply, int worth) {
    EngineLimits shallow = {.budget.deadline = INFINITY, .depth = TRAP_MODEL_DEPTH};
    int look = score_clamp(score_within(search->model, after_reply, shallow), TRAP_CLEAR_LOSS,
                           -TRAP_CLEAR_LOSS);
    return reply_odds(look, score_clamp(worth, -MODEL_CLEAR_WIN, MODEL_CLEAR_WIN));
}

/* The score to expect, with the opponent to move. */
static double expected_score(TrapSearch left, const Board *board) {
    double sum = 0, all_odds = 0;
    int worst = MODEL_CLEAR_WIN;
    for (unsigned replies = board_safe_moves(board); replies != 0; replies &= replies - 1) {
        Board next = board_after(board, grid_first(replies));
        int score = judge(take_part(&left, grid_count(replies)), &next);
        int worth = score_is_loss(score)
                        ? TRAP_LOSS_AT_ONCE + TRAP_LOSS_PER_MOVE * score_moves_to_end(score)
                        : score_clamp(score, TRAP_CLEAR_LOSS, MODEL_CLEAR_WIN);
        double weight = searched_reply_odds(&left, &next, worth);
        sum += weight * worth;
        all_odds += weight;
        worst = score_min(worst, worth);
    }
    if (all_odds == 0) {
        return board_legal_moves(board) == 0 ? 0 : SCORE_WIN;
    }
    return TRAP_FAITH_IN_ERROR * sum / all_odds + (1 - TRAP_FAITH_IN_ERROR) * worst;
}

int trap_choose(const TrapSearch *search, const Board *board) {
    TrapSearch left = *search;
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
