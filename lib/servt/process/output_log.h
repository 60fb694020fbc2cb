/* A file of bounded size for what a process prints. Of a long output it keeps the start, where a
 * compiler's first error is, and the end, where a crash is.
 *
 * All but output_log_create() make only async-signal-safe calls, for the supervisor's sake. */
#ifndef SERVT_PROCESS_OUTPUT_LOG_H
#define SERVT_PROCESS_OUTPUT_LOG_H

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Kept of the start, and as much of the end. */
enum { OUTPUT_LOG_PART_BYTES = 32 * 1024 };

typedef struct {
    int file;
    uint64_t total;                  /* bytes printed */
    char end[OUTPUT_LOG_PART_BYTES]; /* a ring of the latest that came after the start */
} OutputLog;

/* Makes the file, or empties it. */
bool output_log_create(const char *path, Error *error);

bool output_log_open(OutputLog *log, const char *path);

/* The start is written as it comes. What a full disk refuses is lost. */
void output_log_add(OutputLog *log, const char *bytes, size_t count);

/* Writes the end, after a line that says so if anything was left out. */
void output_log_close(OutputLog *log);

#endif
