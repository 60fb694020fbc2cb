/* Waiting for input until a deadline, and ending every wait in the process at once. */
#ifndef COMMON_PROTOCOL_WAIT_H
#define COMMON_PROTOCOL_WAIT_H

#include "common/base/error.h"

#include <math.h>

/* A deadline is a time on system_seconds(). */
#define WAIT_FOREVER ((double)INFINITY)
#define WAIT_NOT_AT_ALL 0.0

enum { WAIT_MAX_DESCRIPTORS = 16, WAIT_TIMED_OUT = -1, WAIT_STOPPED = -2 };

/* The index of the first descriptor that has input or has ended, WAIT_TIMED_OUT or WAIT_STOPPED. */
int wait_for_input(const int descriptors[], int count, double deadline);

/* Makes SIGINT, SIGTERM and SIGHUP call wait_stop(). Call it once, before starting threads. */
bool wait_stop_on_signals(Error *error);

/* From now on every wait, in every thread, gives WAIT_STOPPED: games in progress end without a
 * result. Needs wait_stop_on_signals(). */
void wait_stop(void);
bool wait_is_stopped(void);

/* If a signal caused the stop, dies of it, as the shell expects. Call it after cleaning up. */
void wait_die_if_signalled(void);

#endif
