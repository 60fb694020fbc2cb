/* How to start an agent, and the shell command that does it. */
#ifndef SERVT_PROCESS_LAUNCH_H
#define SERVT_PROCESS_LAUNCH_H

#include "common/protocol/terms.h"
#include "servt/process/cpu.h"

#include <limits.h>

#define LAUNCH_CONNECT_SECONDS 10.0

typedef struct {
    /* A reference player or level (process/reference.h), or a shell command. `-p PORT` is appended
     * to a command unless it holds `{port}`. */
    const char *command;
    const char *folder; /* to run in; NULL for ours */
    const char *wrap;   /* a command, such as the sandbox, to run all of it under; or NULL */
    /* A folder in which to make a copy of `folder` and a TMPDIR for this launch alone; or NULL. */
    const char *scratch;
    const CpuClaim *cpu; /* to keep it on, or NULL */
    Terms terms;
    uint64_t seed;          /* for a reference player */
    double connect_seconds; /* how long it may take to connect; 0 for LAUNCH_CONNECT_SECONDS */
    int port;               /* 0 for a free one */
    bool show_output;       /* copy its stdout and stderr, escaped, to our stderr */
    const char *log_path;   /* keep them in this file (process/output_log.h); NULL for none */
} Launch;

/* Finds what is mistyped without running anything: the folder, the shell syntax, the program, a
 * script given to it, a reference player's depth. Needs only `command` and `folder`; with `terms`,
 * it also finds a player that does not know the game. Not for use in threads. */
bool launch_check(const Launch *launch, Error *error);

/* The script for `sh -c`, to be freed; NULL on failure. `temporary` is its TMPDIR, or NULL. */
char *launch_script(const Launch *launch, int port, const char *temporary, Error *error);

/* One command that runs all of `command`, redirections too, under `wrap`, which may be NULL or "".
 * To be freed; NULL on failure. */
char *launch_wrapped(const char *wrap, const char *command);

#endif
