#include "servt/mark/build.h"

#include "common/base/memory.h"
#include "common/base/textfile.h"
#include "common/protocol/wait.h"
#include "servt/mark/folder.h"
#include "servt/mark/pattern.h"
#include "servt/mark/symptom.h"
#include "servt/process/output_log.h"

#include <string.h>

/* For steps that take long only on a machine in trouble. */
#define OWN_STEP_SECONDS 120.0

/* A build may leave this many times the size limit of a submission. */
enum { BUILT_SIZE_FACTOR = 4 };

enum { OUTPUT_TEXT = 3 * OUTPUT_LOG_PART_BYTES };

static Job job_in_copy(const Candidate *candidate, const Marking *marking, const char *script,
                       const char *log) {
    return (Job){.script = script,
                 .folder = candidate->copy,
                 .wrap = marking->confinement,
                 .log_path = log,
                 .seconds = OWN_STEP_SECONDS};
}

/* The first line that speaks of an error, or else the last. */
static void summarise(char *output, Error *summary) {
    static const char *const SIGNS[] = {"error", "undefined reference", "multiple definition",
                                        "***"};
    error_set(summary, "it failed without a message");
    char *rest;
    for (char *line = strtok_r(output, "\n", &rest); line != NULL;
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

bool build_try_tools(const Candidate *candidate, const Marking *marking, Error *lack,
                     Error *error) {
    char script[256];
    snprintf(script, sizeof script,
             "cd /; for tool in %s; do { $tool --version || $tool -version; } >/dev/null 2>&1 ||\n"
             "{ echo \"$tool is not installed\"; exit 1; }; done",
             candidate->recipe.tools);
    char log[PATH_MAX];
    Job job =
        job_in_copy(candidate, marking, script, path_format(log, "%s/tools.log", candidate->work));
    JobOutcome outcome = job_run(&job, error);
    *lack = (Error){""};
    if (outcome == JOB_FAILED) {
        char output[sizeof lack->text];
        path_read_start(log, output, sizeof output);
        summarise(output, lack);
    }
    return outcome != JOB_BROKEN;
}

bool build_hold_for_lack(const Candidate *candidate, const Marking *marking, const Error *lack,
                         Error *error) {
    Error note;
    error_set(&note, "%s%s", lack->text,
              marking->is_sealed         ? ", or the sandbox hides it"
              : marking->wrap[0] != '\0' ? ", or the wrapper hides it"
                                         : "");
    return candidate_save(candidate, STATUS_MISSING_TOOL, note.text, error);
}

/* A build of the teacher's that fails is the student's fault only if the compiler says so. */
static Status judge_failure(const Job *job, const Override *override, Error *note) {
    char output[OUTPUT_TEXT];
    path_read_start(job->log_path, output, sizeof output);
    if (symptom_of_lack_in_build(output, note)) {
        return STATUS_MISSING_TOOL;
    }
    bool is_teachers =
        override->build != NULL &&
        !pattern_matches("\\.[[:alpha:]]+:[0-9]|undefined reference|multiple definition", output,
                         NULL);
    summarise(output, note);
    if (is_teachers) {
        error_set(note, "the build that the overrides give failed: %s", note->text);
    }
    return is_teachers ? STATUS_BAD_OVERRIDE : STATUS_BUILD_FAILED;
}

static Status judge(const Job *job, JobOutcome outcome, const Marking *marking,
                    const Override *override, Error *note) {
    long megabytes = (long)BUILT_SIZE_FACTOR * marking->max_megabytes;
    if (folder_size(job->folder) > (int64_t)megabytes * MEGABYTE) {
        error_set(note, "its build wrote more than %ld MB", megabytes);
        return STATUS_TOO_LARGE;
    }
    if (outcome == JOB_SUCCEEDED) {
        *note = (Error){""};
        return STATUS_OK;
    }
    if (symptom_of_hindrance(job, outcome, note)) {
        error_set(note, "it could not be built: %s", note->text);
        return STATUS_UNFINISHED;
    }
    if (outcome == JOB_TIMED_OUT) {
        error_set(note, "the build did not end within %g s", job->seconds);
        return STATUS_BUILD_FAILED;
    }
    return judge_failure(job, override, note);
}

bool build_candidate(const Candidate *candidate, const Marking *marking, const Override *override,
                     Error *error) {
    char log[PATH_MAX];
    Job job = job_in_copy(candidate, marking, candidate->recipe.build,
                          candidate_build_log(candidate, log));
    job.seconds = marking->build_seconds;
    if (!candidate_copy(candidate, error)) {
        return false;
    }
    JobOutcome outcome = job.script[0] != '\0' ? job_run(&job, error) : JOB_SUCCEEDED;
    if (outcome == JOB_BROKEN || outcome == JOB_STOPPED) {
        return outcome == JOB_STOPPED;
    }
    Error note;
    Error lack = {""};
    Status status = judge(&job, outcome, marking, override, &note);
    if (status == STATUS_MISSING_TOOL) {
        lack = note;
    } else if (status == STATUS_TOO_LARGE || status == STATUS_UNFINISHED) {
        folder_remove(candidate->copy, NULL);
    } else if (status != STATUS_OK && !build_try_tools(candidate, marking, &lack, error)) {
        return false;
    }
    if (status != STATUS_OK && status_is_final(status) && candidate_plays(candidate)) {
        error_set(&note, "it was built before, and now is not: %s", note.text);
        status = STATUS_UNFINISHED;
    }
    return wait_is_stopped() ||
           (lack.text[0] != '\0' ? build_hold_for_lack(candidate, marking, &lack, error)
                                 : candidate_save(candidate, status, note.text, error));
}

/* Without a rule for `agent`, make would invent one. The shell expands the patterns in its
 * commands, and an agent that is a script names what it runs. */
bool build_plan(const Candidate *candidate, const Marking *marking, Error *error) {
    char script[512];
    snprintf(script, sizeof script,
             "exec 2>/dev/null; plan() { make -f %s -nB \"$@\"; }\n"
             "goal=; plan -rp | grep -q '^agent:' && goal=agent\n"
             "echo $(plan -k $goal) $(test \"$(head -c 2 agent)\" = '#!' && head -n 20 agent)",
             source_name(candidate->makefile));
    char log[PATH_MAX];
    char plan[PATH_MAX];
    Job job =
        job_in_copy(candidate, marking, script, path_format(log, "%s/tools.log", candidate->work));
    job.seconds = marking->build_seconds;
    JobOutcome outcome = job_run(&job, error);
    return outcome == JOB_STOPPED ||
           (outcome != JOB_BROKEN && path_copy(log, candidate_plan(candidate, plan), error));
}
