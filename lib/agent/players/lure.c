#include "agent/players/lure.h"

#include "agent/players/line_counter.h"

#include <math.h>

/* The expected score counts this many times as much as the search's own. */
enum { WEIGHT = 2 };
/* Of our own later moves only so many are tried, and none whose prior trails by more than this. */
enum { OWN_MOVES = 3, OWN_PRIOR_MARGIN = 400 };
/* Scores beyond these say no more. */
enum { CLEAR_WIN = 600, CLEAR_LOSS = -1200 };

typedef struct {
    Evaluator *evaluator;
    uint64_t nodes;
} Outlook;

static double before_reply(Outlook *outlook, const Node *node, int replies);

static double after_own_move(Outlook *outlook, const Node *node, int cell, int replies) {
    Node child;
    eval_update(outlook->evaluator, &child, node, cell);
    return before_reply(outlook, &child, replies);
}

static double best_of_likely_moves(Outlook *outlook, const Node *node, unsigned moves,
                                   const int priors[GRID_CELLS], int replies) {
    int least_prior = priors[eval_likeliest_move(priors, moves)] - OWN_PRIOR_MARGIN;
    double best = CLEAR_LOSS;
    for (int tried = 0; tried < OWN_MOVES && moves != 0; tried++) {
        int cell = eval_likeliest_move(priors, moves);
        if (priors[cell] >= least_prior) {
            best = fmax(best, after_own_move(outlook, node, cell, replies));
        }
        moves ^= 1U << cell;
    }
    return best;
}

/* This and `before_reply` give our expected score, with so many replies still to come. */
static double before_own_move(Outlook *outlook, const Node *node, int replies) {
    unsigned safe = board_safe_moves(&node->board);
    outlook->nodes++;
    if (safe == 0) {
        return board_legal_moves(&node->board) == 0 ? 0 : CLEAR_LOSS;
    }
    if (moves_are_single(safe)) {
        return after_own_move(outlook, node, grid_first(safe), replies);
    }
    int priors[GRID_CELLS];
    int score = eval_with_priors(outlook->evaluator, node, safe, priors);
    return replies <= 0 || score >= CLEAR_WIN
               ? score_clamp(score, CLEAR_LOSS, CLEAR_WIN)
               : best_of_likely_moves(outlook, node, safe, priors, replies);
}

static double mean_over_replies(Outlook *outlook, const Node *node, unsigned safe, int replies) {
    double sum = 0, all_appeal = 0;
    for (; safe != 0; safe &= safe - 1) {
        int cell = grid_first(safe);
        Node child;
        eval_update(outlook->evaluator, &child, node, cell);
        double worth = before_own_move(outlook, &child, replies - 1);
        int look = lines_score(outlook->evaluator->lines, child.count, &child.board,
                               board_safe_moves(&child.board));
        double appeal = line_counter_appeal(look, worth);
        sum += appeal * worth;
        all_appeal += appeal;
    }
    return sum / all_appeal;
}

static double before_reply(Outlook *outlook, const Node *node, int replies) {
    unsigned safe = board_safe_moves(&node->board);
    outlook->nodes++;
    if (safe == 0) {
        return board_legal_moves(&node->board) == 0 ? 0 : CLEAR_WIN;
    }
    return replies > 0 || moves_are_single(safe)
               ? mean_over_replies(outlook, node, safe, replies)
               : score_clamp(-eval_score(outlook->evaluator, node, safe), CLEAR_LOSS, CLEAR_WIN);
}

uint64_t lure_rate_moves(Evaluator *evaluator, const Board *board, int replies,
                         int bonus[GRID_CELLS]) {
    Outlook outlook = {evaluator, 0};
    Node root = eval_reset(evaluator, board);
    for (unsigned moves = board_safe_moves(board); moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        bonus[cell] = (int)(WEIGHT * after_own_move(&outlook, &root, cell, replies));
    }
    return outlook.nodes;
}
