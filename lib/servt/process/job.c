#include "servt/process/job.h"

#include "common/base/text.h"
#include "common/protocol/wait.h"
#include "servt/process/process.h"

#include <stdlib.h>

static char *wrap_script(const Job *job, Error *error) {
    TextBuilder script;
    if (!text_begin(&script, error)) {
        return NULL;
    }
    fprintf(script.out,
            "unset MAKEFLAGS MAKELEVEL MFLAGS; export SERVT_BUILDING=1 " HANDOVER_VARIABLE
            "='%d 0'; exec %s sh -c ",
            HANDOVER_DESCRIPTOR, job->wrap != NULL ? job->wrap : "");
    text_write_shell_word(script.out, job->script);
    return text_finish(&script, error);
}

static JobOutcome judge(const Process *process, Error *error) {
    if (wait_is_stopped()) {
        return JOB_STOPPED;
    }
    if (!process_check_start(process, error)) {
        return JOB_BROKEN;
    }
    if (!process->report.left) {
        error_set(error, "other work on this machine kept it from a CPU");
        return process->starved ? JOB_STARVED : JOB_TIMED_OUT;
    }
    if (process->report.status == 0) {
        return JOB_SUCCEEDED;
    }
    process_describe_failure(process, error);
    return process_was_not_found(process) ? JOB_NOT_FOUND : JOB_FAILED;
}

JobOutcome job_run(const Job *job, Error *error) {
    char *script = wrap_script(job, error);
    Process process;
    bool started =
        script != NULL && process_start_script(&process, script, job->folder, job->log_path, error);
    free(script);
    if (!started) {
        return JOB_BROKEN;
    }
    process_await(&process, job->seconds);
    process_end(&process, WAIT_NOT_AT_ALL);
    return judge(&process, error);
}
