/* The names of the rungs, which both programs read: `rung:2`, `rung:4` and so on to `rung:16`. The
 * number is the depth at which the course's `lookt` is about as strong. */
#ifndef COMMON_PROTOCOL_RUNG_H
#define COMMON_PROTOCOL_RUNG_H

#include "common/base/error.h"

enum { RUNG_COUNT = 8, RUNG_STEP = 2, RUNG_TOP = RUNG_COUNT * RUNG_STEP };

#define RUNG_WRONG_GAME "the rungs play only nineboard, not %s"

/* From 0 for the weakest. */
static inline int rung_index(int depth) {
    return depth / RUNG_STEP - 1;
}

static inline int rung_depth(int index) {
    return (index + 1) * RUNG_STEP;
}

/* Whether the text is `rung`, alone or before a colon. */
bool rung_is_name(const char *text);

/* Reads such a name. The error lists the rungs. */
bool rung_parse(const char *name, int *depth, Error *error);

#endif
