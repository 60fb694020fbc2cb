/* One line on stderr with the share done and the time left. Silent unless stderr is a terminal.
 * For one thread at a time. */
#ifndef COMMON_BASE_PROGRESS_H
#define COMMON_BASE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool enabled;
    bool visible;
    double total;
    double done_at_start;
    double started_at;
    double drawn_at;
} Progress;

/* Work is counted in any unit. `done` is what earlier runs did, and says nothing about speed.
 * A total of 0 is unknown, and then no share is shown. */
void progress_start(Progress *progress, double done, double total);

/* Shows "42%  TEXT  3m 05s left", cut to the terminal's width, at most ten times a second. */
void progress_show(Progress *progress, double done, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Erases the line, before other output or at the end. A later `progress_show` brings it back. */
void progress_clear(Progress *progress);

/* "45s", "3m 05s", "2h 10m" or "3d 04h". Returns `text`. */
char *progress_duration(double seconds, char *text, size_t size);

#endif
