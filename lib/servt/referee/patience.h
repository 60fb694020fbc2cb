/* When to stop waiting for a silent agent, for commands that look for its faults and score no
 * games. Late in a game the course's clock would allow more than a minute. */
#ifndef SERVT_REFEREE_PATIENCE_H
#define SERVT_REFEREE_PATIENCE_H

#include "servt/referee/referee.h"

/* A Timing's `gives_up`, whose context is the game's record. It waits on while the agent may be
 * thinking: that is, while it wants a CPU and has more than one move to think about. */
bool patience_runs_out(void *record, const Position *position, double waited, double idle_seconds);

#endif
