/* The pieces that a large proof is split into: positions with X to move, each with a forecast of
 * its cost. Forecasts only choose the order and the size of the pieces, and never decide a result.
 */
#ifndef AGENT_PROVE_SUBGOAL_H
#define AGENT_PROVE_SUBGOAL_H

#include "agent/book/book.h"
#include "agent/solver/solver.h"
#include "common/game/grid.h"

/* Every number that depends on the solver's speed or on its guide is here. Costs and efforts are
 * as in solver/tuning.h. */

/* What a leaf should take, unless --leaf says otherwise. Leaves become the book's end positions. */
#define SUBGOAL_LEAF_NODES 1000000
/* A leaf that takes this many times those nodes is split after all. That bounds what the agent has
 * to prove in a game. */
static const double SUBGOAL_LEAF_PATIENCE = 4;
/* Nodes that the solver takes for each unit of cost that the guide expects. */
static const double SUBGOAL_NODES_PER_COST = 1.25;
/* X turns from a move once a reply to it looks this many times dearer than another move. */
static const float SUBGOAL_TURN_BACK_MARGIN = 4;
/* The effort of forecasting X's moves, as a share of the proof that hangs on them, and at most. */
static const float SUBGOAL_FORECAST_SHARE = 0.01F;
static const float SUBGOAL_MOST_FORECAST_EFFORT = 2e6F;
/* The effort of forecasting one reply. */
static const float SUBGOAL_REPLY_EFFORT = 100;
/* Forecasts are cut down to this, so that no sum or multiple of them overflows. */
static const float SUBGOAL_MOST_COST = 1e20F;

typedef struct {
    BookPosition position;
    float cost;
    double share; /* of the cost of all the replies that it is one of */
    bool is_leaf; /* a win for one side or the other looks small enough for one search */
} Subgoal;

/* For O to move: the replies that do not lose at once, without mirror images. The dearest is first,
 * as it is the likeliest to show that X chose badly. Returns their number, or -1 if it is plain
 * from the rules that X does not win. */
int subgoal_split(Solver *solver, const BookPosition *position, double leaf_nodes,
                  Subgoal replies[GRID_CELLS]);

/* The value is unknown if it is no leaf, proves larger than a leaf may be, or the budget ends. */
Solution subgoal_solve(Solver *solver, const Subgoal *subgoal, double leaf_nodes, Budget budget);

/* Returns those of X's moves that are worth trying, of which there is at least one, and sets their
 * costs. If none of them wins, no move does. */
unsigned subgoal_price_moves(Solver *solver, const Subgoal *subgoal, double leaf_nodes,
                             float costs[GRID_CELLS]);

#endif
