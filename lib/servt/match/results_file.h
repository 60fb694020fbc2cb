/* The results file of a running match: locked, resumed and appended to. */
#ifndef SERVT_MATCH_RESULTS_FILE_H
#define SERVT_MATCH_RESULTS_FILE_H

#include "common/base/logfile.h"
#include "common/results/reader.h"
#include "servt/match/match.h"

typedef struct {
    LogFile log;
    bool dropped_torn_row; /* on opening */
    ResultsReader *reader; /* stays open: closing any descriptor of a file gives up its lock */
} ResultsFile;

/* Creates the file, or marks its games as done in the schedule and tells the observer of them. A
 * file that is in use, damaged, or of another match or another version of an entrant's program, is
 * refused and left as it was. There is nothing to close after a failure. */
bool results_file_open(ResultsFile *results, const char *path, Match *match,
                       const MatchObserver *observer, Error *error);

/* Adds the whole row or none of it. */
bool results_file_append(ResultsFile *results, const ResultRow *row, Error *error);

/* False if the rows did not reach the disk. */
bool results_file_close(ResultsFile *results, Error *error);

#endif
