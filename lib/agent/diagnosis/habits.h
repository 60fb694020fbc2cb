/* How an entrant chooses its moves, by Luce's choice model: each in proportion to the product of
 * three weights. This is the yardstick for its errors: an agent that likes the centre falls into
 * more traps there, without being any blinder to them. */
#ifndef AGENT_DIAGNOSIS_HABITS_H
#define AGENT_DIAGNOSIS_HABITS_H

#include "agent/diagnosis/gradebook.h"

typedef enum {
    TRAIT_CELL,
    TRAIT_SHAPE,  /* 1 if the move makes two in a row, plus 2 if it blocks the opponent's */
    TRAIT_RESULT, /* its forced result, plus TACTICS_HORIZON */
    TRAIT_COUNT
} Trait;

enum { TRAIT_VALUES = 2 * TACTICS_HORIZON + 1 };

typedef struct {
    double weights[TRAIT_COUNT][TRAIT_VALUES];
} Habits;

/* Sound searches differ in whether they prefer quick wins and slow losses, so a move that only
 * fails in that says nothing about a bug. */
static inline bool decision_is_telling(const Decision *decision) {
    return decision_error_length(decision) > 0 ||
           (decision->win_grade == GRADE_RIGHT && decision->loss_grade == GRADE_RIGHT);
}

Habits habits_of(const Gradebook *gradebook);

/* The same habits in an agent that heeds the results within `depth` moves less, or with 0 not at
 * all. */
Habits habits_heeding(const Habits *habits, int depth, double heed);

/* The chance that it picks one of `moves` from `among`. */
double habits_chance(const Habits *habits, const Decision *decision, unsigned moves,
                     unsigned among);

/* The same if it saw no result. */
double habits_blind_chance(const Habits *habits, const Decision *decision, unsigned moves,
                           unsigned among);

/* By how many standard errors one side's quiet moves raise its textbook line count, or lower it if
 * negative. It must show both against the other moves on offer and against its liking for cells. */
double habits_line_building(const Habits *habits, const Gradebook *gradebook, Side side);

/* By how many standard errors it favours sending the opponent to boards with these things, or shuns
 * it if negative. */
typedef struct {
    double own_marks, own_threats, their_marks;
} Steering;

/* Compares its moves only where the board in play looks the same. So whatever its evaluation and
 * its order of moves, a search that never leaves that board steers by nothing. */
Steering habits_steering(const Gradebook *gradebook);

/* Whether it plays all the cells equally often, as far as chance can tell. One that it never plays
 * is left out, as the course's Python starter has such a cell. */
bool habits_are_uniform(const Gradebook *gradebook);

#endif
