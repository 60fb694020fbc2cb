/* A text file that one process adds whole lines to, and that survives its being killed.
 *
 * It also survives other programs. If the file is deleted or cut short while it is open, it is
 * restored from a private copy. If it is changed in any other way, say by an editor, it is left as
 * it is, and the whole log goes on in PATH.recovered. A warning on stderr says which happened. */
#ifndef COMMON_BASE_LOGFILE_H
#define COMMON_BASE_LOGFILE_H

#include "common/base/error.h"

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

enum { LOGFILE_HEADER_TEXT = 512 };

typedef struct {
    const char *path; /* where the log is now */
    int descriptor;
    bool regular; /* false for a pipe or a device, which is only written */

    /* Private. */
    bool started;
    off_t size; /* of the log, once started */
    FILE *copy; /* a temporary file with the same text, or NULL where there is no room for one */
    char recovered_path[PATH_MAX];
} LogFile;

/* Creates or opens the file, and locks it. Closing any other descriptor of the file ends the lock,
 * so a reader must stay open as long as this does. */
bool logfile_open(LogFile *file, const char *path, Error *error);

/* Writes the header, or what a crash left unwritten of it. If the file holds anything else, it
 * stays as it is and `resumed` is set. */
bool logfile_start(LogFile *file, const char *header, bool *resumed, Error *error);

/* Leaves the file ending in a whole line: cuts off an unended one if it is `torn`, else ends it. */
bool logfile_mend(LogFile *file, bool torn, Error *error);

/* Adds all of the text or, when the disk is full, none. */
bool logfile_append(LogFile *file, const char *text, size_t length, Error *error);

bool logfile_close(LogFile *file, Error *error);

/* Closes a log whose file has been replaced on purpose, so that it is not restored. */
void logfile_abandon(LogFile *file);

#endif
