/* What the programs ask of the machine. */
#ifndef COMMON_BASE_SYSTEM_H
#define COMMON_BASE_SYSTEM_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* Seconds on a clock that never steps back. */
double system_seconds(void);

/* How many CPUs this process can keep busy, given its affinity and its quota; at least 1. */
int system_cpu_count(void);

/* The CPUs' worth of time that Linux's control groups allow, as set by `docker --cpus`, or
 * INFINITY. /proc and /sys are looked for under `root`, which is "" for the real ones. */
double system_cpu_quota(const char *root);

/* A seed that differs from run to run. */
uint64_t system_seed(void);

/* Looks for a program in the folders of $PATH. */
bool system_find_program(const char *name, char path[PATH_MAX]);

/* Lowers a limit such as RLIMIT_FSIZE for good, unless it is lower already. Async-signal-safe. */
void system_lower_limit(int resource, uint64_t most);

/* From now on, a file's size limit or a closed pipe fails a write instead of ending the program. */
void system_survive_write_signals(void);

#endif
