/* Writes a file whole or not at all. The text goes to a temporary file beside the real one, which
 * it replaces only once all of it is on the disk. A pipe or a device is written directly, and so is
 * a file in a folder that allows no new one.
 *
 *     WholeFile file;
 *     if (!wholefile_open(&file, path, error)) { return false; }
 *     fputs(text, file.stream);
 *     return wholefile_commit(&file, error);
 */
#ifndef COMMON_BASE_WHOLEFILE_H
#define COMMON_BASE_WHOLEFILE_H

#include "common/base/error.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    FILE *stream;

    /* Private. */
    const char *path;
    char target[PATH_MAX];    /* `path`, or where its symbolic link leads */
    char temporary[PATH_MAX]; /* empty when the file is written directly */
} WholeFile;

/* `path` must outlive the file. There is nothing to close after a failure. */
bool wholefile_open(WholeFile *file, const char *path, Error *error);

/* Closes the stream and puts the new file in place. If any write failed, the earlier file stays. */
bool wholefile_commit(WholeFile *file, Error *error);

/* Closes the stream and leaves the earlier file. */
void wholefile_discard(WholeFile *file);

#endif
