#include "servt/process/consult.h"

#include "common/protocol/wait.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS declares it nowhere. */

/* Starts the agent with its stdout and stderr on those descriptors. Returns 0 or an errno value. */
static int spawn_agent(const char *const words[], int output, int complaints, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    int fault = posix_spawn_file_actions_init(&actions);
    if (fault == 0) {
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
        fault = posix_spawn(pid, words[0], &actions, NULL, (char *const *)words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return fault;
}

/* Everything up to the end of the input or a stop, to be freed; NULL if memory runs out. */
static char *read_all(int input) {
    char *text = NULL;
    size_t size;
    FILE *gathered = open_memstream(&text, &size);
    if (gathered == NULL) {
        return NULL;
    }
    char block[4096];
    ssize_t length;
    while (wait_for_input(&input, 1, WAIT_FOREVER) == 0 &&
           (length = read(input, block, sizeof block)) > 0) {
        fwrite(block, 1, (size_t)length, gathered);
    }
    fclose(gathered);
    return text;
}

static bool ended_well(pid_t pid) {
    if (wait_is_stopped()) {
        kill(pid, SIGKILL);
    }
    int status = -1;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

/* Runs the agent to its end. `output` gets its stdout, to be freed even after a failure. */
static bool run_agent(const char *const words[], FILE *complaints, char **output, Error *error) {
    int ends[2];
    if (complaints == NULL || pipe(ends) != 0) {
        return error_set(error, "cannot run %s: %s", words[0], strerror(errno));
    }
    pid_t pid;
    int fault = spawn_agent(words, ends[1], fileno(complaints), &pid);
    close(ends[1]);
    *output = fault == 0 ? read_all(ends[0]) : NULL;
    close(ends[0]);
    if (fault != 0) {
        return error_set(error, "cannot run %s: %s", words[0], strerror(fault));
    }
    if (ended_well(pid) && *output != NULL) {
        return true;
    }
    char line[sizeof error->text];
    rewind(complaints);
    const char *said = fgets(line, sizeof line, complaints) != NULL ? line : "it gave no reason";
    return error_set(error, "%s %s failed: %.*s", words[0], words[1], (int)strcspn(said, "\n"),
                     said);
}

/* The caller does the parsing. This only catches an agent that stopped short or printed text. */
static bool is_json_object(const char *text) {
    const char *end = text != NULL ? strrchr(text, '}') : NULL;
    return end != NULL && text[0] == '{' && end[1 + strspn(end + 1, "\n")] == '\0';
}

/* What the agent printed, to be freed, or NULL and an error. */
static char *output_of(const char *const words[], Error *error) {
    FILE *complaints = tmpfile();
    char *output = NULL;
    if (!run_agent(words, complaints, &output, error)) {
        free(output);
        output = NULL;
    }
    if (complaints != NULL) {
        fclose(complaints);
    }
    return output;
}

char *consult_agent(const char *const words[], const char *wanted, Error *error) {
    char *output = output_of(words, error);
    if (output != NULL && !is_json_object(output)) {
        error_set(error, "the agent printed something other than %s", wanted);
        free(output);
        return NULL;
    }
    return output;
}

bool consult_agent_aloud(FILE *out, const char *const words[], Error *error) {
    char *output = output_of(words, error);
    if (output == NULL) {
        return false;
    }
    fputs(output, out);
    free(output);
    return true;
}
