/* Alpha-beta below one position, on one thread: principal variation search (PVS) with a
 * transposition table, history and killer moves, and late-move reductions. */
#ifndef AGENT_SEARCH_SEARCH_H
#define AGENT_SEARCH_SEARCH_H

#include "agent/search/eval.h"
#include "agent/search/table.h"
#include "common/base/meter.h"

enum { HISTORY_MOST = 1024 };

/* Which moves have lately caused cutoffs. Positions near each other in the tree differ on only a
 * few boards, so what refuted one tends to refute the next. */
typedef struct {
    int16_t success[2][BOARD_COUNT][GRID_CELLS]; /* by side, board and cell; within HISTORY_MOST */
    uint8_t killer[BOARD_SQUARES][BOARD_COUNT];  /* the last cutoff, by ply and board */
} History;

typedef struct {
    alignas(64) Meter meter; /* aligned, so that threads share no cache line */
    TranspositionTable *table;
    const Tuning *tuning;
    Evaluator evaluator;
    History history;
    bool full_width; /* exactly minimax, in which a forced move takes no depth and others one ply */
    bool backwards;  /* after a position's first move, it takes the others from the last */
    int root_move;   /* the best move so far at ply 0 */
    unsigned root_moves;
    int root_bonus[GRID_CELLS]; /* added to each move's estimate at ply 0 */
} Searcher;

/* The fail-soft score of a position `ply` moves from the root, whose mover cannot win at once.
 * A proven score is never a guess, whatever was reduced or pruned. `ply` is at least 1. The score
 * is void if the meter stops. */
int search_node(Searcher *searcher, const Node *node, int alpha, int beta, int depth, int ply);

/* The same at ply 0, for `root_moves`, which must be safe. Tries `root_move` first, and leaves the
 * best move there. The window and the score include that move's bonus. */
int search_root(Searcher *searcher, const Node *root, int alpha, int beta, int depth);

#endif
