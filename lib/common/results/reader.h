/* Reads a results file row by row, also after a trip through a spreadsheet. Every game is replayed,
 * and an impossible one is a fault. What is left out before the last row gets a warning on stderr.
 */
#ifndef COMMON_RESULTS_READER_H
#define COMMON_RESULTS_READER_H

#include "common/results/row.h"

typedef struct ResultsReader ResultsReader;

typedef enum {
    RESULTS_ROW,
    RESULTS_END,
    RESULTS_TORN, /* the end, after a last row cut short: the error holds a warning to pass on */
    RESULTS_FAULT /* the error names the file, the line and the cause */
} ResultsStatus;

/* Opens the file and finds its header, or returns NULL. `path` must outlive the reader. */
ResultsReader *results_open(const char *path, Error *error);

/* The row and all it points to last until the next call. `error` must not be NULL. */
ResultsStatus results_next(ResultsReader *reader, const ResultRow **row, Error *error);

/* The line on which the last row started, for the caller's own messages. */
long results_line(const ResultsReader *reader);

typedef enum {
    LAYOUT_WRITTEN,  /* The encoding, separator and columns are the writer's, so its rows fit. */
    LAYOUT_RELEASED, /* They will after results_upgrade(). */
    LAYOUT_OTHER
} ResultsLayout;

ResultsLayout results_layout(const ResultsReader *reader);

void results_close(ResultsReader *reader);

#endif
