/* The teacher's own command, given as --wrap, under which submissions are built and run. */
#ifndef SERVT_MARK_WRAP_H
#define SERVT_MARK_WRAP_H

#include "common/base/error.h"

/* Makes the paths of files in the command absolute: it will run in a student's folder, where
 * `./sandbox` would be the student's. Returns text to be freed, or NULL. */
char *wrap_prepare(const char *command, Error *error);

#endif
