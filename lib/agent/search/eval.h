/* The one interface through which the search reaches its evaluation: the line count, plus the
 * network's correction if there is a network. Then the forcing search looks first, as a chess
 * engine's quiescence search does, and the network guesses only where that finds no win. */
#ifndef AGENT_SEARCH_EVAL_H
#define AGENT_SEARCH_EVAL_H

#include "agent/network/network.h"
#include "agent/search/lines.h"
#include "agent/search/score.h"

#include <limits.h>

typedef struct {
    const LineTable *lines;
    const Network *network; /* NULL for the line count alone */
} Evaluator;

/* The network to evaluate with, as yet without a cache. */
Network eval_network(const Weights *weights);

/* A position, and what the evaluation keeps up to date about it. */
typedef struct {
    Board board;
    LineCount count;
} Node;

static inline Node eval_reset(const Evaluator *evaluator, const Board *board) {
    return (Node){*board, lines_reset(evaluator->lines, board)};
}

/* Plays the move. */
static inline void eval_update(const Evaluator *evaluator, Node *child, const Node *parent,
                               int cell) {
    board_play(&child->board, &parent->board, cell);
    child->count = lines_update(evaluator->lines, parent->count, &parent->board, cell);
    ASSERT_POSITION(&child->board,
                    lines_are_consistent(evaluator->lines, &child->count, &child->board));
}

/* The same by value, for where speed matters less. */
static inline Node eval_after(const Evaluator *evaluator, const Node *node, int cell) {
    Node child;
    eval_update(evaluator, &child, node, cell);
    return child;
}

static inline int eval_output_score(int32_t output) {
    return output * SCORE_PER_LOGIT / OUTPUT_ONE;
}

static inline int eval_score(Evaluator *evaluator, const Node *node, unsigned safe_moves) {
    int score = lines_score(evaluator->lines, node->count, &node->board, safe_moves);
    if (evaluator->network == NULL) {
        return score;
    }
    int32_t outputs[NETWORK_OUTPUTS];
    network_evaluate(evaluator->network, &node->board, outputs);
    return score_as_estimate(score + eval_output_score(outputs[OUTPUT_VALUE]));
}

/* Returns the score, and gives each safe move a prior: the higher, the likelier it is best. */
static inline int eval_with_priors(Evaluator *evaluator, const Node *node, unsigned safe_moves,
                                   int priors[GRID_CELLS]) {
    int score = lines_score(evaluator->lines, node->count, &node->board, safe_moves);
    if (evaluator->network == NULL) {
        lines_rate_moves(evaluator->lines, &node->count, &node->board, safe_moves, priors);
        return score;
    }
    int32_t outputs[NETWORK_OUTPUTS];
    network_evaluate(evaluator->network, &node->board, outputs);
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        priors[cell] = eval_output_score(outputs[cell]);
    }
    return score_as_estimate(score + eval_output_score(outputs[OUTPUT_VALUE]));
}

/* For a position whose moves are about to be searched. */
static inline void eval_prepare_moves(const Evaluator *evaluator, const Node *node,
                                      unsigned moves) {
    if (evaluator->network != NULL) {
        network_prefetch(evaluator->network, &node->board, moves);
    }
}

/* The cell rides in the low bits, so that the loop has no branch to mispredict. */
static inline int eval_likeliest_move(const int priors[GRID_CELLS], unsigned moves) {
    int best = INT_MIN;
    for (; moves != 0; moves &= moves - 1) {
        best = score_max(best, priors[grid_first(moves)] * 16 + grid_first(moves));
    }
    return best & 15;
}

static inline int eval_unlikeliest_move(const int priors[GRID_CELLS], unsigned moves) {
    int worst = INT_MAX;
    for (; moves != 0; moves &= moves - 1) {
        worst = score_min(worst, priors[grid_first(moves)] * 16 + grid_first(moves));
    }
    return worst & 15;
}

#endif
