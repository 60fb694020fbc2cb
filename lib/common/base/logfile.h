/* A text file that one process adds whole lines to, and that survives its being killed. */
#ifndef COMMON_BASE_LOGFILE_H
#define COMMON_BASE_LOGFILE_H

#include "common/base/error.h"

#include <stddef.h>

enum { LOGFILE_HEADER_TEXT = 512 };

typedef struct {
    const char *path;
    int descriptor;
    bool regular; /* false for a pipe or a device, which is only written */
} LogFile;

/* Creates or opens the file, and locks it. Closing any other descriptor of the file ends the lock,
 * so a reader must stay open as long as this does. */
bool logfile_open(LogFile *file, const char *path, Error *error);

/* Writes the header, or what a crash left unwritten of it. If the file holds anything else, it
 * stays as it is and `resumed` is set. */
bool logfile_start(const LogFile *file, const char *header, bool *resumed, Error *error);

/* Leaves the file ending in a whole line: cuts off an unended one if it is `torn`, else ends it. */
bool logfile_mend(const LogFile *file, bool torn, Error *error);

/* Adds all of the text or, when the disk is full, none. */
bool logfile_append(const LogFile *file, const char *text, size_t length, Error *error);

bool logfile_close(LogFile *file, Error *error);

#endif
