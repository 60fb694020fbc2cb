/* A launched agent: its port, and its processes under a supervisor. */
#ifndef SERVT_PROCESS_PROCESS_H
#define SERVT_PROCESS_PROCESS_H

#include "common/protocol/net.h"
#include "servt/process/launch.h"
#include "servt/process/supervisor.h"

#include <sys/types.h>

typedef struct {
    Listener listener;
    pid_t supervisor; /* 0 when nothing is running */
    int control;      /* the socket to the supervisor; has input once the agent has ended */
    double started;   /* on system_seconds() */
    double connect_seconds;
    SupervisorReport report; /* after process_end */
} Process;

bool process_start(Process *process, const Launch *launch, Error *error);

/* Runs any shell script in the same way, such as a build. It gets no port. `log_path` is as in a
 * Launch. */
bool process_start_script(Process *process, const char *script, const char *folder,
                          const char *log_path, Error *error);

/* As net_accept: WAIT_TIMED_OUT also if the agent ends without connecting. */
int process_accept(const Process *process);

/* Gives the agent until the deadline to leave, then kills all that is left of it. Returns
 * within a few seconds more, even if the supervisor is stopped or stuck. */
void process_end(Process *process, double deadline);

/* After process_end: "exited with status 1" or the like. False if it had to be killed. */
bool process_describe_exit(const Process *process, Error *description);

/* After process_end: the last lines of its stderr, few enough to fit `room` once escaped. */
const char *process_stderr_tail(const Process *process, size_t room, size_t *length);

#endif
