/* What the protocol never tells an agent, and so servt puts in the environment of those it starts:
 * SERVT_GAME ("moxie"), SERVT_CLOCK ("30 2") and SERVT_THREADS ("1"). */
#ifndef COMMON_PROTOCOL_TERMS_H
#define COMMON_PROTOCOL_TERMS_H

#include "common/game/game.h"
#include "common/protocol/clock.h"

enum { TERMS_DEFAULT_PORT = 31415, TERMS_TEXT = 160 };

typedef struct {
    const Game *game;
    TimeControl clock;
    int threads; /* the agent's fair share of the CPUs; 0 leaves it to the agent */
} Terms;

/* The default game, the course's clock and 0 threads. */
Terms terms_default(void);

/* Overwrites the fields whose variables are set and not empty. The error names a bad variable. */
bool terms_read_environment(Terms *terms, Error *error);

/* The shell command that sets the variables. */
void terms_export(const Terms *terms, char text[TERMS_TEXT]);

#endif
