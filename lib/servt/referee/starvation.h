/* When other work on the machine, and not the agent, is to blame. The clock is wall time, as in the
 * course, so such a game is not corrected but played again. */
#ifndef SERVT_REFEREE_STARVATION_H
#define SERVT_REFEREE_STARVATION_H

#include <stdbool.h>

/* The seconds that some moves took, and how many of them were withheld (process/usage.h). */
typedef struct {
    double taken, withheld;
} Thinking;

/* By how many seconds a move may be late through no fault of the agent's. */
double starvation_excuse(Thinking earlier, Thinking move);

/* Whether an agent that thinks by the clock must have played far below its strength. Who won does
 * not come into it, as playing only the losses again would raise a score. */
bool starvation_spoils_play(Thinking game, double clock_seconds);

#endif
