/* How an entrant chooses when nothing is forced. This is the yardstick for its errors: an agent
 * that likes the centre falls into more traps there, without being any blinder to them. */
#ifndef AGENT_DIAGNOSIS_HABITS_H
#define AGENT_DIAGNOSIS_HABITS_H

#include "agent/diagnosis/gradebook.h"

typedef struct {
    int offered[GRID_CELLS]; /* the decisions in which the cell was free */
    int chosen[GRID_CELLS];
    int lowest, highest; /* the decisions in which it played that free cell */
    /* Luce's choice model: a free cell is chosen in proportion to its weight. */
    double weights[GRID_CELLS];
} Habits;

Habits habits_of(const Gradebook *gradebook);

/* The chance that habit alone picks one of `moves` from `among`. */
double habits_chance(const Habits *habits, unsigned moves, unsigned among);

/* Whether one side's moves lower its textbook line count, both against the other moves on offer
 * and against what its liking for cells explains. That is the mark of an evaluation whose sign is
 * wrong. */
bool habits_spoil_lines(const Habits *habits, const Gradebook *gradebook, Side side);

#endif
