/* A verdict on every legal move of one position. */
#ifndef AGENT_ANALYSIS_MOVE_VALUES_H
#define AGENT_ANALYSIS_MOVE_VALUES_H

#include "agent/analysis/analyst.h"

enum { MOVE_VALUES_FIRST_DEPTH = 2 };

typedef struct {
    Analyst *analyst;
    const Game *game;
    GameState state;
    int count;
    /* In the game's order, for the side to move. Each line starts with the move itself. */
    Verdict verdicts[GAME_MAX_MOVES];
    uint64_t nodes; /* of the searches that have returned */

    /* Private. */
    Verdict replies[GAME_MAX_MOVES]; /* on the position after each move */
    bool position_proven;
    uint64_t solver_nodes;
    int next_to_prove;
} MoveValues;

/* Gives every move a first value, from the book or a shallow search. */
void move_values_start(MoveValues *values, Analyst *analyst, const Game *game,
                       const GameState *state);

int move_values_count_proven(const MoveValues *values);

/* Proves as many moves as the budget allows. */
void move_values_solve(MoveValues *values, const Budget *budget);

/* Alpha-beta and the solver take turns, until every move is proven or has reached `depth`, unless
 * that is 0. False if the budget ended first; another call then goes on from there. */
bool move_values_analyse(MoveValues *values, int depth, const Budget *budget);

/* Points to the verdicts, best first. */
void move_values_rank(const MoveValues *values, const Verdict *ranked[GAME_MAX_MOVES]);

/* The member "moves": an object for each move, in the game's order. */
void move_values_write_json(Json *json, const MoveValues *values);

#endif
