/* A launched agent: its port, and its processes under a supervisor. */
#ifndef SERVT_PROCESS_PROCESS_H
#define SERVT_PROCESS_PROCESS_H

#include "servt/process/handover.h"
#include "servt/process/launch.h"
#include "servt/process/supervisor.h"
#include "servt/process/usage.h"

#include <sys/types.h>

typedef struct {
    Listener listener;
    pid_t supervisor; /* 0 when nothing is running */
    int control;      /* the socket to the supervisor; has input once the agent has ended */
    int handover;     /* as in process/handover.h; -1 once nothing more can come */
    HandoverStage stage;
    double started; /* on system_seconds() */
    double connect_seconds;
    Usage usage;
    bool starved; /* The last wait for it ran out only because other work kept it from a CPU. */
    SupervisorReport report; /* after process_end */
} Process;

bool process_start(Process *process, const Launch *launch, Error *error);

/* Starts the script of a Job (process/job.h) in the same way. It gets no port. */
bool process_start_script(Process *process, const char *script, const char *folder,
                          const char *log_path, Error *error);

/* As net_accept: WAIT_TIMED_OUT also if the agent ends without connecting. Pauses, and time that
 * other work withholds from it, do not count against its connect_seconds. */
int process_accept(Process *process);

/* Waits in the same way until it ends, or has had so many seconds since it started. */
void process_await(Process *process, double seconds);

/* Gives the agent until the deadline to leave, then kills all that is left of it. Returns
 * within a few seconds more, even if the supervisor is stopped or stuck. */
void process_end(Process *process, double deadline);

/* The rest are for after process_end. */

/* Fails if the machine or the sandbox never started it. */
bool process_check_start(const Process *process, Error *error);

/* Whether it ended as a shell or a loader does that cannot find a program or a library. */
bool process_was_not_found(const Process *process);

/* "exited with status 1" or the like. False if it had to be killed. */
bool process_describe_exit(const Process *process, Error *description);

/* Whether it left by itself, with a status or an abort that tells of an error. */
bool process_has_failed(const Process *process);

/* That error, as it printed it. */
void process_describe_failure(const Process *process, Error *description);

#endif
