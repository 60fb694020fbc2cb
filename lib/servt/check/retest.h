/* Did a fix work? Puts the errors and forfeits of an entrant's games to a new version of it. */
#ifndef SERVT_CHECK_RETEST_H
#define SERVT_CHECK_RETEST_H

#include "servt/process/launch.h"

/* The caller sets the first five fields, and leaves the rest zero. */
typedef struct {
    Launch launch;
    const char *results; /* the file's path */
    const char *name;
    int depth; /* as for `agent mistakes`, or 0 */
    bool direct;

    int total, mended, remaining, unreached;
} Retest;

/* The JSON of its diagnosis with every example, to be freed, or NULL and an error. Needs
 * reference_locate_agent(). */
char *retest_find_errors(const Retest *retest, Error *error);

/* Writes a line for each error that remains, and then the counts. After wait_stop() those are the
 * counts so far. False if the agent cannot be started. */
bool retest_run(Retest *retest, const char *diagnosis, FILE *out, Error *error);

#endif
