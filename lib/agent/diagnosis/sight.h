/* How far an entrant sees: its chances and errors at each distance, and the depth that they show.
 */
#ifndef AGENT_DIAGNOSIS_SIGHT_H
#define AGENT_DIAGNOSIS_SIGHT_H

#include "agent/diagnosis/habits.h"

/* The positions with a forced win to take, or a forced loss to avoid, so many moves away. */
typedef struct {
    int chances;
    int errors;
    int harmless; /* slower wins or quicker losses, whether or not an error was possible */
    /* The moves that a correct search of this depth never plays, unless it sees past the horizon.
     * Beside errors, they are those that only the solver excuses, or that also err nearer. */
    int oversights;
    /* What an agent with its habits would have made, had it seen one move less. */
    double blind_oversights;
    double blind_harmless;
} Distance;

typedef struct {
    Distance at[TACTICS_HORIZON + 1];
    int slower_wins, early_losses;
    /* If it prefers quick wins and slow losses, up to which distance it always did. Otherwise 0. */
    int prompt_depth;
    int clean_depth;  /* it overlooked nothing within so many moves */
    int tested_depth; /* and up to this many it had chances enough to show it */
} Sight;

Sight sight_of(const Gradebook *gradebook, const Habits *habits);

int sight_errors_within(const Sight *sight, int depth);

/* Its oversights at one distance, as a share of those that it would make unseeing. */
double sight_blindness(const Sight *sight, int length);

/* Whether it is shown to see next to nothing at that distance. */
bool sight_is_blind(const Sight *sight, int length);

/* All that a diagnosis goes by. */
typedef struct {
    const Gradebook *gradebook;
    Habits habits;
    Sight sight;
    int intended_depth; /* how far its author means it to search, or 0 */
} Evidence;

#endif
