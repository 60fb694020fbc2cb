/* Play against a fallible opponent, for positions that best play would lose.
 *
 * Most agents count lines, and so err in the same direction: they like what the line count likes,
 * even where the network knows better. The model gives each of their replies a probability, and our
 * moves are rated by the score to expect (expectimax). */
#ifndef AGENT_PLAYERS_OPPONENT_MODEL_H
#define AGENT_PLAYERS_OPPONENT_MODEL_H

#include "agent/search/engine.h"

/* A lure is a move that gives the opponent chances to go wrong while nothing is proven.
 *
 * Gives each safe move a bonus for the search, after `replies` moves of the opponent. Returns the
 * nodes spent: about 70 for one reply and 2,000 for two. The evaluator must have a network. */
uint64_t lure_rate_moves(Evaluator *evaluator, const Board *board, int replies,
                         int bonus[GRID_CELLS]);

typedef struct {
    Engine *judge; /* says what a position is really worth */
    Engine *model; /* on the line count alone: says how a reply looks to the opponent */
    Budget budget;
    uint64_t nodes; /* for the judge in all; 0 for no limit */
} TrapSearch;

/* A trap is a move, in a position that is proven lost, after which the replies that look best to
 * the opponent throw the win away. The slowest loss is often easy to see through. So is the move
 * with the largest proof, which gives the loser many choices rather than the winner few. The budget
 * is shared among all replies, which is too shallow for a position that may still be saved.
 *
 * Returns one of the safe moves, or GRID_CELLS if the budget ends first. */
int trap_choose(const TrapSearch *search, const Board *board);

#endif
