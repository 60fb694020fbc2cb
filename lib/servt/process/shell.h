/* Reads just enough of a shell command to say where its port goes and which files it names. Nothing
 * here runs it. */
#ifndef SERVT_PROCESS_SHELL_H
#define SERVT_PROCESS_SHELL_H

#include "common/base/error.h"

#include <wordexp.h>

/* Every function here reads this many bytes of a command at most. */
enum { SHELL_MAX_COMMAND = 8192 };

/* A shell's exit statuses. The last has the signal's number added. */
enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNALLED = 128 };

#define SHELL_PORT_MARK "{port}"

/* Copies a command without what may follow it and does nothing: a comment, `;`, `&` or space. */
void shell_trim(const char *text, char trimmed[SHELL_MAX_COMMAND + 1]);

/* Fails if a trimmed command is unfinished, or if the port would not reach the agent once `exec` is
 * put before it and, without a port mark, `-p PORT` after it. */
bool shell_check(const char *text, Error *error);

typedef enum {
    SHELL_LEADING_WORDS, /* the program and its arguments, up to the first operator or pattern */
    SHELL_INPUT_WORDS    /* all but operators and the files that output is redirected to */
} ShellWords;

/* Expands some of a command's words, for `wordfree`. False if it takes a real shell, as `$(...)`
 * does. Not for use in threads. */
bool shell_expand(const char *text, ShellWords which, wordexp_t *words);

#endif
