/* Process 1 of a sandbox. It hands the seat over, starts the command and keeps it within the caps.
 * When it ends, the kernel kills all that is left inside. */
#ifndef SERVT_PROCESS_WARDEN_H
#define SERVT_PROCESS_WARDEN_H

#include "common/base/error.h"

#define WARDEN_NAME "servt-warden"

/* Where the sandbox has servt, an agent's folder before it is copied, and the working folder. */
#define WARDEN_PROGRAM "/run/" WARDEN_NAME
#define WARDEN_ORIGINAL "/submission"
#define WARDEN_WORK "/work"

/* What it prints after the name of a program that it cannot see. */
#define WARDEN_NOT_FOUND ": not found in the sandbox"

/* `channel` is as in process/handover.h, or -1; `port` is 0 for none. Returns the command's exit
 * status as a shell would give it, or -1 and an error. */
int warden_run(char **command, int channel, int port, Error *error);

#endif
