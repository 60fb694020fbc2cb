/* Running one job on several threads. */
#ifndef BASE_TEAM_H
#define BASE_TEAM_H

enum { TEAM_MAX_SIZE = 256 };

/* Calls `work` with index 0 on this thread and 1 to size - 1 on others, and waits for them all.
 * Threads that the system refuses are left out, so index 0 must be able to finish alone. */
void team_run(int size, void (*work)(void *context, int index), void *context);

#endif
