/* The command under which submissions are built and run: our sandbox, or the teacher's --wrap. Each
 * of these returns text to be freed, or NULL. */
#ifndef SERVT_MARK_WRAP_H
#define SERVT_MARK_WRAP_H

#include "common/base/error.h"

/* Makes the paths of files in the teacher's command absolute: it will run in a student's folder,
 * where `./sandbox` would be the student's. */
char *wrap_prepare(const char *command, Error *error);

/* The sandbox, with the teacher's `python3` and its packages in sight, since NumPy is seldom in the
 * system's. Works in the folder `scratch`. */
char *wrap_sandbox_with_python(const char *scratch, Error *error);

#endif
