/* Knows a program by its contents, so that two versions of it never share a rating.
 *
 * A program is the files that its command names, and those beside them that they mention, as in an
 * import. A file that is not code may be the weights or may be a log, and is taken for a log once
 * it is seen to be written during play. Paths and dates do not count. */
#ifndef SERVT_PROCESS_PROGRAM_H
#define SERVT_PROCESS_PROGRAM_H

#include "common/base/error.h"

/* A fingerprint is a hash. If a file turns out to be a log only after some games, it becomes the
 * hash that those games have, a plus sign, and the hash without that file. */
enum { PROGRAM_HASH_TEXT = 18, PROGRAM_FINGERPRINT_TEXT = 2 * PROGRAM_HASH_TEXT };

typedef struct Program Program;

/* `command` and `folder` are as in a Launch. NULL on failure. Unlike the rest, not for threads. */
Program *program_read(const char *command, const char *folder, Error *error);

void program_free(Program *program);

/* Call it after each game. Fails, naming a file, if the code has changed since it was read. */
bool program_fingerprint(Program *program, char text[PROGRAM_FINGERPRINT_TEXT], Error *error);

/* Whether a fingerprint from an earlier run is of this version. An empty one may be. Of those
 * in one results file, only the last is sure to match. */
bool program_matches(Program *program, const char *fingerprint);

/* Whether any of its code was changed after the file at `path`: all that can be known where no
 * fingerprint was stored. */
bool program_is_newer(const Program *program, const char *path);

#endif
