/* Measures the CPU time that a tree of processes gets, and the time that other work withholds.
 *
 * Linux counts how long each thread has run, and how long it has waited for a CPU. What the
 * neediest thread wanted, less what all of them got, is the withheld time. So sleeping, or waiting
 * behind its own threads, is the tree's own doing. On other systems nothing is known, and nothing
 * is withheld. */
#ifndef SERVT_PROCESS_USAGE_H
#define SERVT_PROCESS_USAGE_H

#include <stdbool.h>
#include <sys/types.h>

enum { USAGE_MAX_THREADS = 256 };

typedef struct {
    pid_t id;
    double runnable; /* running or waiting, in all its life, as the kernel has counted so far */
    double pending;  /* a wait in progress, which the kernel counts only when it ends */
    double offset;   /* added to those two, gives what was wanted in the span */
} ThreadUsage;

/* All times are in seconds. Zeroed but for `root` and `read_at`, its span starts at the root's
 * birth. */
typedef struct {
    pid_t root;
    bool known;
    double cpu;      /* since the root's birth */
    double withheld; /* in the span */
    double idle;     /* grows while it sleeps, and shrinks faster while it runs */
    double read_at;  /* on system_seconds() */

    /* Private. */
    double span_cpu, span_wanted;
    int thread_count;
    ThreadUsage threads[USAGE_MAX_THREADS];
} Usage;

void usage_start_span(Usage *usage);
void usage_update(Usage *usage);

/* When to update next, in a wait that began at `since`. A thread that ends takes its figures with
 * it, so they are read often at first. */
double usage_next_update(double since);

/* A wait of so many seconds is stretched by the withheld time, but to no more than this. */
double usage_longest_wait(double seconds);

/* How long the calling thread has waited for a CPU in all. */
double usage_own_delay(void);

#endif
