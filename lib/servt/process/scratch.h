/* A copy of an agent's folder and a temporary folder, for one launch outside the sandbox, so that
 * nothing that it writes there reaches its next game. */
#ifndef SERVT_PROCESS_SCRATCH_H
#define SERVT_PROCESS_SCRATCH_H

#include "common/base/error.h"

#include <limits.h>

/* Absolute paths. */
typedef struct {
    char root[PATH_MAX + 16]; /* holds the other two */
    char copy[PATH_MAX + 32];
    char temporary[PATH_MAX + 32];
} Scratch;

/* Makes them in the folder `parent`, which exists. A NULL `original` is the current folder. */
bool scratch_make(Scratch *scratch, const char *parent, const char *original, Error *error);

/* Async-signal-safe, for the supervisor's sake. */
void scratch_remove(const char *root);

#endif
