/* Reads results files into one tally. A game whose match, number, players and moves have been read
 * before is left out, so that shards may overlap and a file may be named twice.
 * A second program that played under a name becomes the player "NAME (version 2)". */
#ifndef SERVT_STATS_MERGE_H
#define SERVT_STATS_MERGE_H

#include "servt/stats/tally.h"

/* Starts zeroed, but for the first two members if they are wanted. */
typedef struct {
    bool (*on_game)(void *context, const ResultRow *row, Error *error); /* once it is tallied */
    void *context;
    Tally tally;
    KeyMap seen;
    KeyMap versions; /* a name's count of them, and the number of each of its programs */
    bool has_later_versions;
} Merge;

/* On success, `message` is empty or warns of a last row that was cut short and left out. */
bool merge_file(Merge *merge, const char *path, Error *message);

void merge_free(Merge *merge);

#endif
