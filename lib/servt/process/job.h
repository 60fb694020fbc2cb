/* Runs a script that is no agent, such as a build, to its end and under a time limit. */
#ifndef SERVT_PROCESS_JOB_H
#define SERVT_PROCESS_JOB_H

#include "common/base/error.h"

typedef struct {
    const char *script;   /* for `sh -c` */
    const char *folder;   /* to run in, which a sandbox lets it write to; NULL for ours */
    const char *wrap;     /* a command to run it under, which finds SERVT_BUILDING set; or NULL */
    const char *log_path; /* keep its output in this file (process/output_log.h); NULL for none */
    double seconds;       /* Pauses, and time that other work withholds, do not count. */
} Job;

typedef enum {
    JOB_SUCCEEDED,
    JOB_FAILED,    /* The error has the last line that it printed. */
    JOB_NOT_FOUND, /* So it has here: the shell could not find a program. */
    JOB_TIMED_OUT,
    JOB_STARVED, /* Other work kept it from a CPU for too long; the error says so. */
    JOB_STOPPED, /* by wait_stop() */
    JOB_BROKEN /* The machine refused a process, or the sandbox did not start; the error says so. */
} JobOutcome;

/* No file that it writes grows past the sandbox's cap, and on return all its processes are gone.
 * Safe in threads. */
JobOutcome job_run(const Job *job, Error *error);

#endif
