/* The guide's guess at the cost of a proof, sharpened by looking ahead. Nothing here is exact.
 *
 * `effort` is about how many guesses each level of the look-ahead may take. It goes to the cheapest
 * moves of the attacker and the dearest replies of the defender. */
#ifndef AGENT_SOLVER_FORECAST_H
#define AGENT_SOLVER_FORECAST_H

#include "agent/solver/guide.h"

/* For a win of the side to move, which must not be able to win at once. */
float forecast_win(const Network *guide, const Board *board, float effort);

/* The same for each of the given safe moves. */
void forecast_moves(const Network *guide, const Board *board, unsigned moves, float effort,
                    float costs[GRID_CELLS]);

/* The cell with the least cost. */
int forecast_cheapest(const float costs[GRID_CELLS], unsigned moves);

#endif
