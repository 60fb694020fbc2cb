/* The small process that stands between the referee and one launched agent.
 *
 * It starts the agent, reads its stderr so that it never blocks, and adopts its orphans. When its
 * control socket to the referee closes, for whatever reason, it kills them all. So no way of ending
 * the referee leaves an agent running. */
#ifndef SERVT_PROCESS_SUPERVISOR_H
#define SERVT_PROCESS_SUPERVISOR_H

#include "servt/process/cpu.h"
#include "servt/process/stderr_digest.h"

#include <stdnoreturn.h>

/* Written to the control socket when the last of the agent's processes has gone. */
typedef struct {
    bool refused;  /* The machine would not start the agent. */
    bool left;     /* The agent ended by itself... */
    int status;    /* ...with this status from waitpid. */
    bool children; /* It left other processes running. */
    StderrDigest digest;
} SupervisorReport;

/* What the supervisor starts, and where the output goes. Without `show_output` or `log_path`, the
 * stdout is discarded. With either, it joins the stderr, also in the report's digest. */
typedef struct {
    const char *script;   /* for `sh -c` */
    const char *folder;   /* to run in; NULL for ours */
    bool show_output;     /* copy it, escaped, to our stderr */
    const char *log_path; /* add it to this file, which exists (process/output_log.h); or NULL */
    const char *scratch;  /* a folder to remove at the end, or NULL */
    const CpuClaim *cpu;  /* to keep it on, or NULL */
    bool is_build; /* It is over when the script ends, and the size of its files is capped. */
} SupervisorJob;

/* Call it straight after fork(), with all signals blocked. Unless `show_output` is set it makes
 * only async-signal-safe calls, so the parent may have threads. */
noreturn void supervisor_run(const SupervisorJob *job, int control, int handover);

#endif
