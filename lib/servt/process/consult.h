/* Runs a subcommand of our own agent, such as `review --json`, for its answer. */
#ifndef SERVT_PROCESS_CONSULT_H
#define SERVT_PROCESS_CONSULT_H

#include "common/base/error.h"

#include <stdio.h>

/* `words` are the agent's path, the subcommand and its arguments, then NULL. Returns the JSON
 * object that it printed, to be freed, or NULL and an error. `wanted` names the answer there, as
 * in "a review". A stop of the waits ends the agent. */
char *consult_agent(const char *const words[], const char *wanted, Error *error);

/* The same for a subcommand that answers in sentences, which go to `out`. */
bool consult_agent_aloud(FILE *out, const char *const words[], Error *error);

#endif
