/* The bubblewrap sandbox, which `servt sandbox` enters. docs/sandbox.md says what it stops. */
#ifndef SERVT_PROCESS_SANDBOX_H
#define SERVT_PROCESS_SANDBOX_H

#include "common/base/error.h"

/* The wrapper, for a Launch or a Job, that runs a command in the sandbox. To be freed. NULL, with
 * the cause and the cure, if it cannot run a command on this machine. */
char *sandbox_prepare(Error *error);

/* Whether a command starts with that wrapper, or with an installed name for it. */
bool sandbox_is_in(const char *command, const char *wrap);

/* Replaces this process by a sandbox in which `command` runs, in the current folder or a copy.
 * `channel` and `port` are for process/warden.h. Returns only to fail. */
bool sandbox_enter(const char *const shown[], char **command, int channel, int port, Error *error);

#endif
