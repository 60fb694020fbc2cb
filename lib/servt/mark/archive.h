/* Unpacks a zip or tar file with bsdtar, confined like a build, and within limits. */
#ifndef SERVT_MARK_ARCHIVE_H
#define SERVT_MARK_ARCHIVE_H

#include "servt/mark/status.h"

#include <limits.h>
#include <stdint.h>

/* The caller sets the limits, which concern what comes out of it. */
typedef struct {
    int64_t max_bytes;
    long max_entries;
    char path[PATH_MAX];
    char work[PATH_MAX]; /* named after its contents and the limits */
} Archive;

/* Where an archive's ending, such as ".tar.gz", starts in a file's name; NULL if it has none. */
const char *archive_ending(const char *name);

/* Sets `path`, and `work` to a folder under `parent`. False if the file cannot be read. */
bool archive_locate(Archive *archive, const char *path, const char *parent, Error *error);

/* Records the outcome, unless wait_stop() comes first. False if the machine failed. */
bool archive_unpack(const Archive *archive, const char *wrap, Error *error);

/* False if it has not been tried. The note is to follow the archive's name. */
bool archive_outcome(const Archive *archive, Status *status, Error *note);

/* The folder that holds what was in it. Returns `path`. */
char *archive_files(const Archive *archive, char path[PATH_MAX]);

#endif
