/* How a submission fared, and the small files that record how each step of the work came out. */
#ifndef SERVT_MARK_STATUS_H
#define SERVT_MARK_STATUS_H

#include "common/base/error.h"

typedef enum {
    STATUS_OK,
    STATUS_ALL_FORFEITED,
    STATUS_BUILD_FAILED,
    STATUS_NOT_RECOGNISED,
    STATUS_AMBIGUOUS,
    STATUS_TOO_LARGE,
    STATUS_BAD_ARCHIVE,
    STATUS_UNREADABLE, /* This and the rest are no fault of the student's. */
    STATUS_MISSING_TOOL,
    STATUS_BAD_OVERRIDE,
    STATUS_UNFINISHED,
    STATUS_COUNT
} Status;

/* As marks.csv has it. */
const char *status_name(Status status);

static inline bool status_is_final(Status status) {
    return status < STATUS_UNREADABLE;
}

/* A record is a file with a word on its first line, and then a note. */
bool status_write_record(const char *path, const char *word, const char *note, Error *error);

/* The index of its word in `words`, or -1 if there is no such record. */
int status_read_record(const char *path, const char *const words[], int count, Error *note);

/* Records how a step in the folder `work` came out: in the file `name` if that is final, and
 * otherwise as a hold, which stops the work there until the next run. */
bool status_save(const char *work, const char *name, Status status, const char *note, Error *error);

/* Without such a record, each sets STATUS_UNFINISHED and returns false. */
bool status_load(const char *work, const char *name, Status *status, Error *note);
bool status_load_hold(const char *work, Status *status, Error *note);

/* In every folder under `parent`. */
void status_lift_holds(const char *parent);

#endif
