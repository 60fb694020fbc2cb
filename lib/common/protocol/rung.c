#include "common/protocol/rung.h"

#include <stdlib.h>
#include <string.h>

static const char NAME[] = "rung";

bool rung_is_name(const char *text) {
    return strcspn(text, ":") == strlen(NAME) && strncmp(text, NAME, strlen(NAME)) == 0;
}

bool rung_parse(const char *name, int *depth, Error *error) {
    const char *colon = strchr(name, ':');
    char *end = NULL;
    long number = colon != NULL ? strtol(colon + 1, &end, 10) : 0;
    if (number < RUNG_STEP || number > RUNG_TOP || number % RUNG_STEP != 0 || *end != '\0') {
        return error_set(error, "there is no '%.40s'; the rungs are rung:%d, rung:%d ... rung:%d",
                         name, rung_depth(0), rung_depth(1), RUNG_TOP);
    }
    *depth = (int)number;
    return true;
}
