#include "servt/mark/build.h"

#include "common/base/memory.h"
#include "common/base/system.h"
#include "common/base/textfile.h"
#include "common/protocol/wait.h"
#include "servt/mark/folder.h"
#include "servt/mark/wrap.h"
#include "servt/process/pause.h"
#include "servt/process/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* For steps that run none of the student's code, and so take long only on a machine in trouble. */
#define OWN_STEP_SECONDS 120.0

/* A build may leave this many times the size limit of a submission. */
enum { BUILT_SIZE_FACTOR = 4 };

typedef enum { STEP_SUCCEEDED, STEP_FAILED, STEP_TIMED_OUT } StepOutcome;

typedef struct {
    const char *wrap, *folder, *log;
    double seconds;
    StepOutcome outcome;
} Step;

static bool run_step(Step *step, const char *script, Error *error) {
    char *wrapped = wrap_build(step->wrap, script);
    Process process;
    unlink(step->log);
    bool started = wrapped != NULL
                       ? process_start_script(&process, wrapped, step->folder, step->log, error)
                       : error_set(error, "out of memory");
    free(wrapped);
    if (!started) {
        return false;
    }
    process_end(&process, system_seconds() + step->seconds);
    step->outcome = !process.report.left         ? STEP_TIMED_OUT
                    : process.report.status == 0 ? STEP_SUCCEEDED
                                                 : STEP_FAILED;
    return !process.report.refused ||
           error_set(error, "cannot start a process: too many processes, or too little memory");
}

/* The first line that speaks of an error, or else the last. */
static void summarise_log(const char *log, Error *summary) {
    static const char *const SIGNS[] = {"error", "undefined reference", "multiple definition",
                                        "***"};
    char text[32 * 1024];
    path_read_start(log, text, sizeof text);
    error_set(summary, "it failed without a message");
    char *rest;
    for (char *line = strtok_r(text, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        error_set(summary, "%s", textfile_trim(line));
        for (size_t i = 0; i < sizeof SIGNS / sizeof *SIGNS; i++) {
            const char *sign = strstr(line, SIGNS[i]);
            if (sign != NULL && (sign == line || sign[-1] == ' ')) {
                return;
            }
        }
    }
}

static bool find_tools(Step *step, const Recipe *recipe, Error *error) {
    char script[512];
    snprintf(script, sizeof script,
             "cd /; lacks() { echo \"$1 is not installed%s\"; exit 1; }\n"
             "for tool in %s; do command -v $tool >/dev/null || lacks $tool; done\n%s",
             *step->wrap != '\0' ? ", or the wrapper hides it" : "", recipe->tools,
             recipe->needs_numpy ? "python3 -c 'import numpy' 2>/dev/null || lacks numpy" : "");
    return run_step(step, script, error);
}

static bool try_build(const Assessment *assessment, Status *status, Error *note, Error *error) {
    const Recipe *recipe = &assessment->recipe;
    char log[PATH_MAX];
    Step step = {.wrap = assessment->marking->wrap,
                 .folder = assessment->copy,
                 .log = assessment_build_log(assessment, log),
                 .seconds = OWN_STEP_SECONDS};
    if (!assessment_copy(assessment, error) || !find_tools(&step, recipe, error)) {
        return false;
    }
    *status = step.outcome == STEP_SUCCEEDED ? STATUS_OK : STATUS_MISSING_TOOL;
    if (*status == STATUS_OK && recipe->build[0] != '\0') {
        step.seconds = assessment->marking->build_seconds;
        if (!run_step(&step, recipe->build, error)) {
            return false;
        }
        *status = step.outcome == STEP_SUCCEEDED ? STATUS_OK : STATUS_BUILD_FAILED;
    }
    *note = (Error){""};
    if (step.outcome == STEP_TIMED_OUT) {
        error_set(note, "the build did not end within %g s", step.seconds);
    } else if (step.outcome == STEP_FAILED) {
        summarise_log(log, note);
    }
    long megabytes = (long)BUILT_SIZE_FACTOR * assessment->marking->max_megabytes;
    if (folder_size(assessment->copy) > (int64_t)megabytes * MEGABYTE) {
        error_set(note, "its build wrote more than %ld MB", megabytes);
        *status = STATUS_TOO_LARGE;
        return folder_remove(assessment->copy, error);
    }
    return true;
}

bool build_submission(const Assessment *assessment, Error *error) {
    Status status;
    Error note;
    long pauses;
    do { /* A pause of ours must not use up its time. */
        pauses = pause_count();
        if (!try_build(assessment, &status, &note, error)) {
            return false;
        }
    } while (status != STATUS_OK && pause_count() != pauses && !wait_is_stopped());
    return wait_is_stopped() || assessment_save_build(assessment, status, note.text, error);
}

bool build_try_wrap(const Marking *marking, const char *scratch, Error *error) {
    char log[PATH_MAX];
    Step step = {.wrap = marking->wrap,
                 .folder = scratch,
                 .log = path_format(log, "%s/log", scratch),
                 .seconds = OWN_STEP_SECONDS};
    bool good = folder_make(scratch, error) && run_step(&step, "echo wrapped", error);
    Error said;
    summarise_log(log, &said);
    char text[4096];
    path_read_start(log, text, sizeof text);
    if (good && !wait_is_stopped() &&
        (step.outcome != STEP_SUCCEEDED || strstr(text, "wrapped\n") == NULL)) {
        good = error_set(error, "--wrap does not run the command that follows it: %s", said.text);
    }
    folder_remove(scratch, NULL);
    return good;
}
