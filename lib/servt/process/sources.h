/* Finds the files that make up the program behind a command. */
#ifndef SERVT_PROCESS_SOURCES_H
#define SERVT_PROCESS_SOURCES_H

#include "common/base/error.h"

/* Told of each file once. One that is not `code` may be data or a log. */
typedef bool SourceVisitor(void *context, const char *path, bool code, Error *error);

/* `command` is a trimmed shell command, and `folder` is where it runs, or NULL. Not for threads. */
bool sources_find(const char *command, const char *folder, SourceVisitor *visit, void *context,
                  Error *error);

#endif
