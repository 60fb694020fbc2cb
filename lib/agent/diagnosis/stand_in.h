/* Judges an entrant's evaluation: a plain search of the same depth plays its games again. */
#ifndef AGENT_DIAGNOSIS_STAND_IN_H
#define AGENT_DIAGNOSIS_STAND_IN_H

#include "agent/diagnosis/gradebook.h"

enum { STAND_IN_MAX_DEPTH = 6 };

typedef struct {
    int games;    /* that could be played again: those against alphabeta:N, up to that depth */
    double score; /* the entrant's share of their points */
    double plain_score;
    int elo_below; /* the plain search, to the nearest 50; 0 unless that is large and sure */
} Comparison;

Comparison stand_in_compare(const Gradebook *gradebook, int depth);

/* The move of alphabeta:DEPTH. That player is kept as slow as the textbook has it. */
Move stand_in_move(const GameState *state, int depth);

#endif
