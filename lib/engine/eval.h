/* The one interface through which the search reaches its evaluation. */
#ifndef ENGINE_EVAL_H
#define ENGINE_EVAL_H

#include "engine/lines.h"
#include "engine/score.h"

/* One for each thread. */
typedef struct {
    const LineTable *lines;
} Evaluator;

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
    child->count = lines_update(evaluator->lines, parent->count, &parent->board, &child->board);
}

static inline int eval_score(Evaluator *evaluator, const Node *node, unsigned safe_moves) {
    return lines_score(evaluator->lines, node->count, &node->board, safe_moves);
}

/* Returns the score, and gives each safe move a prior: the higher, the likelier it is best. */
static inline int eval_with_priors(Evaluator *evaluator, const Node *node, unsigned safe_moves,
                                   int priors[GRID_CELLS]) {
    for (unsigned moves = safe_moves; moves != 0; moves &= moves - 1) {
        Node child;
        eval_update(evaluator, &child, node, grid_first(moves));
        priors[grid_first(moves)] = -eval_score(evaluator, &child, board_safe_moves(&child.board));
    }
    return eval_score(evaluator, node, safe_moves);
}

#endif
