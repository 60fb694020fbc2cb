/* Reads Linux's /proc. On other systems every file is missing. */
#ifndef SERVT_PROCESS_PROCFS_H
#define SERVT_PROCESS_PROCFS_H

#include <dirent.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    char text[4096];
} ProcFile;

/* Reads the start of the file at that path under /proc. Its text is empty after a failure. */
bool procfs_read(ProcFile *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The number after a label such as "\nThreads:", or 0. */
double procfs_value(const ProcFile *file, const char *label);

/* The next entry that is a number, or -1. `folder` may be NULL. */
int procfs_next_number(DIR *folder);

#endif
