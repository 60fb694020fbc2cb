/* Alpha-beta below one position, on one thread. */
#ifndef AGENT_SEARCH_SEARCH_H
#define AGENT_SEARCH_SEARCH_H

#include "agent/search/eval.h"
#include "agent/search/history.h"
#include "agent/search/table.h"
#include "common/base/meter.h"

typedef struct {
    alignas(64) Meter meter; /* aligned, so that threads share no cache line */
    Table *table;
    const Tuning *tuning;
    Evaluator evaluator;
    History history;
    bool full_width; /* no reductions and no pruning but alpha-beta's */
    int root_move;   /* the best move so far at ply 0 */
    unsigned root_moves;
    int root_bonus[GRID_CELLS]; /* added to each move's estimate at ply 0 */
} Searcher;

/* The fail-soft score of a position `ply` moves from the root, whose mover cannot win at once.
 * A forced move costs no depth. A proven score is never a guess, whatever was reduced or pruned.
 * At ply 0 only `root_moves` are tried, which must be safe. The score is void if the meter stops.
 */
int search_node(Searcher *searcher, const Node *node, int alpha, int beta, int depth, int ply);

#endif
