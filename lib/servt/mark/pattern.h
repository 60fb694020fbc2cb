/* POSIX's extended regular expressions in one call. */
#ifndef SERVT_MARK_PATTERN_H
#define SERVT_MARK_PATTERN_H

#include <limits.h>
#include <stdbool.h>

typedef struct {
    char groups[5][NAME_MAX + 1]; /* the whole match, then each group's; "" for one not used */
} Captures;

/* `captures` may be NULL, and is only written after a match. */
bool pattern_matches(const char *pattern, const char *text, Captures *captures);

#endif
