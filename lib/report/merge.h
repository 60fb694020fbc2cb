/* Reads results files into one tally. */
#ifndef REPORT_MERGE_H
#define REPORT_MERGE_H

#include "report/tally.h"

typedef struct {
    Tally tally;
    /* Leave out a game whose match, number and moves have been read before. This takes memory for
     * every game, which a runner that reads its own file back can spare. */
    bool drops_duplicates;
    KeyMap seen;
    /* Called after each game is tallied, unless NULL. */
    bool (*visit)(void *context, const ResultRow *row, Error *error);
    void *context;
} Merge;

/* A last row that is cut short is left out, with a warning on stderr. */
bool merge_file(Merge *merge, const char *path, Error *error);

void merge_free(Merge *merge);

#endif
