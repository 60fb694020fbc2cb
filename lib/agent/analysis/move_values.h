/* A verdict on every legal move of one position. */
#ifndef AGENT_ANALYSIS_MOVE_VALUES_H
#define AGENT_ANALYSIS_MOVE_VALUES_H

#include "agent/analysis/analyst.h"

typedef struct {
    const Game *game;
    GameState state;
    int count;
    /* In the game's order, for the side to move. Each line starts with the move itself. */
    Verdict verdicts[GAME_MAX_MOVES];
    uint64_t nodes; /* of the searches that have returned */
} MoveValues;

/* At first only the moves that end the game are proven. */
void move_values_start(MoveValues *values, const Game *game, const GameState *state);

int move_values_count_proven(const MoveValues *values);

/* Whether this call proved the move at `index`. */
bool move_values_solve_one(MoveValues *values, int index, Analyst *analyst, const Budget *budget);

/* Proves as many moves as the budget allows. */
void move_values_solve(MoveValues *values, Analyst *analyst, const Budget *budget);

/* Takes each unproven move to `depth` >= 2. False if the budget ended first. */
bool move_values_deepen(MoveValues *values, Analyst *analyst, int depth, const Budget *budget);

/* Points to the verdicts, best first. */
void move_values_rank(const MoveValues *values, const Verdict *ranked[GAME_MAX_MOVES]);

/* The member "moves": an object for each move, in the game's order. */
void move_values_write_json(Json *json, const MoveValues *values);

#endif
