/* Why a call failed, in words fit for the user. */
#ifndef COMMON_BASE_ERROR_H
#define COMMON_BASE_ERROR_H

#include <stdbool.h>

typedef struct {
    char text[512];
} Error;

/* Records the cause, unless `error` is NULL. Returns false, for `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
