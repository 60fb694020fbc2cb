/* Running one job on several threads. */
#ifndef COMMON_BASE_THREADS_H
#define COMMON_BASE_THREADS_H

enum { THREADS_MAX_COUNT = 1024 };

/* Calls `work` with index 0 on this thread and 1 to size - 1 on others, and waits for them all.
 * Threads that the system refuses are left out, so index 0 must be able to finish alone. */
void threads_run(int size, void (*work)(void *context, int index), void *context);

#endif
