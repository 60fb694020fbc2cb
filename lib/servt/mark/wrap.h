/* The command, such as a sandbox, under which submissions are built and run. "" stands for none. */
#ifndef SERVT_MARK_WRAP_H
#define SERVT_MARK_WRAP_H

#include "common/base/error.h"

/* Makes the paths of files in the command absolute: it will run in a student's folder, where
 * `./sandbox` would be the student's. Each of these returns text to be freed, or NULL. */
char *wrap_prepare(const char *command, Error *error);

/* An entrant's command, all of which runs under the wrapper. */
char *wrap_agent(const char *wrap, const char *command);

/* A script that runs `script` under the wrapper, which finds SERVT_BUILDING set. */
char *wrap_build(const char *wrap, const char *script);

#endif
