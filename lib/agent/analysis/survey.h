/* A verdict on every legal move of one position. */
#ifndef AGENT_ANALYSIS_SURVEY_H
#define AGENT_ANALYSIS_SURVEY_H

#include "agent/analysis/analyst.h"

typedef struct {
    const Game *game;
    GameState state;
    int count;
    /* In the game's order, for the side to move. Each line starts with the move itself. */
    Verdict verdicts[GAME_MAX_MOVES];
    uint64_t nodes; /* of the searches that have returned */
} Survey;

/* At first only the moves that end the game are proven. */
void survey_start(Survey *survey, const Game *game, const GameState *state);

int survey_count_proven(const Survey *survey);

/* Proves as many moves as the budget allows. */
void survey_solve(Survey *survey, Analyst *analyst, const Budget *budget);

/* Takes each unproven move to `depth` >= 2. False if the budget ended first. */
bool survey_deepen(Survey *survey, Analyst *analyst, int depth, const Budget *budget);

/* Points to the verdicts, best first. */
void survey_rank(const Survey *survey, const Verdict *ranked[GAME_MAX_MOVES]);

/* A JSON array with an object for each move, in the game's order. */
void survey_write_json(FILE *out, const Survey *survey);

#endif
