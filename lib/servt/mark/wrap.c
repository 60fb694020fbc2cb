#include "servt/mark/wrap.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "common/base/textfile.h"
#include "servt/process/job.h"
#include "servt/process/sandbox.h"
#include "servt/process/shell.h"
#include "servt/process/warden.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROBE_SECONDS 60.0

/* Writes the word at `at`, which may be in quotes, and returns its length. */
static size_t write_word(FILE *out, const char *at, bool is_program) {
    const char *closing = *at == '\'' || *at == '"' ? strchr(at + 1, *at) : NULL;
    size_t quote = closing != NULL;
    size_t length = quote ? (size_t)(closing + 1 - at) : strcspn(at, " ");
    char word[PATH_MAX];
    char real[PATH_MAX];
    path_format(word, "%.*s", (int)(length - 2 * quote), at + quote);
    if (word[0] != '/' && (!is_program || strchr(word, '/') != NULL) &&
        realpath(word, real) != NULL && path_kind(real, "/") == ENTRY_FILE) {
        text_write_shell_word(out, real);
    } else {
        fwrite(at, 1, length, out);
    }
    return length;
}

/* Makes the paths of files in the teacher's command absolute: it will run in a student's folder,
 * where `./sandbox` would be the student's. */
static char *prepare(const char *command, Error *error) {
    char trimmed[SHELL_MAX_COMMAND + 1];
    shell_trim(command, trimmed);
    if (!shell_check(trimmed, error)) {
        return NULL;
    }
    TextBuilder text;
    if (!text_begin(&text, error)) {
        return NULL;
    }
    for (const char *at = trimmed; *at != '\0';) {
        at += write_word(text.out, at, at == trimmed);
        for (; *at == ' '; at++) {
            fputc(' ', text.out);
        }
    }
    return text_finish(&text, error);
}

bool wrap_choose(Marking *marking, const char *command, bool no_sandbox, Error *error) {
    marking->wrap = command != NULL ? prepare(command, error) : strdup("");
    if (marking->wrap == NULL) {
        return error_set(error, "--wrap: %s", command != NULL ? error->text : "out of memory");
    }
    marking->is_sealed = command == NULL && !no_sandbox;
    if (!marking->is_sealed) {
        marking->confinement = strdup(marking->wrap);
        return marking->confinement != NULL || error_set(error, "out of memory");
    }
    marking->confinement = sandbox_prepare(error);
    return marking->confinement != NULL ||
           error_set(error, "%s; or give --no-sandbox, to run the submissions with your own rights",
                     error->text);
}

/* Prints the program, the base of the user's own packages or an empty line, and the libraries. */
static const char ASK_PYTHON[] =
    "python3 -c 'import os, site, sys\n"
    "user = site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE)\n"
    "print(os.path.join(os.path.dirname(sys.executable), \"python3\"))\n"
    "print(site.USER_BASE if user else \"\")\n"
    "parts = [os.path.join(prefix, part) for prefix in {sys.prefix, sys.base_prefix} - {\"/usr\"}\n"
    "         for part in (\"lib\", \"lib64\", \"pyvenv.cfg\")] + [site.USER_SITE] * bool(user)\n"
    "print(*sorted(filter(os.path.exists, parts)), sep=\"\\n\")' 2>/dev/null";

enum { ANSWER_TEXT = 8 * PATH_MAX };

/* Runs a script of ours under `wrap`, and gives what it printed. */
static JobOutcome ask(const Marking *marking, const char *wrap, const char *script,
                      char answer[ANSWER_TEXT], Error *error) {
    char folder[PATH_MAX];
    char log[PATH_MAX];
    path_format(folder, "%s/probe-%" PRIx64, marking->scratch, system_seed());
    Job job = {.script = script,
               .folder = folder,
               .wrap = wrap,
               .log_path = path_format(log, "%s/log", folder),
               .seconds = PROBE_SECONDS};
    JobOutcome outcome = folder_make(folder, error) ? job_run(&job, error) : JOB_BROKEN;
    path_read_start(log, answer, ANSWER_TEXT);
    folder_remove(folder, NULL);
    return outcome;
}

static void write_show(FILE *wrap, const char *path) {
    fputs(" --show ", wrap);
    text_write_shell_word(wrap, path);
}

/* `answer` is what ASK_PYTHON printed. NULL if the sandbox shows all of it already. */
static char *show_python(const char *sandbox, char *answer) {
    const char *program = strsep(&answer, "\n");
    const char *user_base = strsep(&answer, "\n");
    TextBuilder wrap;
    if (program[0] != '/' || answer == NULL || answer[0] != '/' || !text_begin(&wrap, NULL)) {
        return NULL;
    }
    fputs(sandbox, wrap.out);
    bool is_hidden = !path_is_within(program, "/usr") && !path_is_within(program, "/bin");
    if (is_hidden) {
        write_show(wrap.out, program);
    }
    while (answer != NULL && answer[0] == '/') {
        write_show(wrap.out, strsep(&answer, "\n"));
    }
    char word[PATH_MAX];
    fputs(" env ", wrap.out);
    text_write_shell_word(wrap.out, path_format(word, "PYTHONUSERBASE=%s", user_base));
    if (is_hidden) {
        fputs(" PATH=", wrap.out);
        text_write_shell_word(
            wrap.out, path_format(word, "%.*s", (int)(strrchr(program, '/') - program), program));
        fputs(":\"$PATH\"", wrap.out);
    }
    return text_finish(&wrap, NULL);
}

/* A Python that does not start in there is left out, and the system's is used if there is one. */
static void add_python(Marking *marking) {
    char answer[ANSWER_TEXT];
    Error ignored;
    char *wrap = ask(marking, NULL, ASK_PYTHON, answer, &ignored) == JOB_SUCCEEDED
                     ? show_python(marking->confinement, answer)
                     : NULL;
    if (wrap != NULL &&
        ask(marking, wrap, "python3 -c 'import socket'", answer, &ignored) == JOB_SUCCEEDED) {
        free(marking->confinement);
        marking->confinement = wrap;
    } else {
        free(wrap);
    }
}

static bool try_teachers(Marking *marking, Error *error) {
    char answer[ANSWER_TEXT];
    JobOutcome outcome =
        ask(marking, marking->wrap, "echo wrapped; ! test -x " WARDEN_PROGRAM " || echo sealed",
            answer, error);
    marking->is_sealed = strstr(answer, "wrapped\nsealed\n") != NULL;
    if (outcome == JOB_BROKEN || outcome == JOB_STOPPED ||
        (outcome == JOB_SUCCEEDED && strstr(answer, "wrapped\n") != NULL)) {
        return outcome != JOB_BROKEN;
    }
    return error_set(error, "--wrap does not run the command that follows it%s%.300s",
                     answer[0] != '\0' ? ": " : "", textfile_trim(answer));
}

bool wrap_complete(Marking *marking, Error *error) {
    if (marking->wrap[0] != '\0' && !try_teachers(marking, error)) {
        return false;
    }
    if (marking->is_sealed) {
        add_python(marking);
    }
    return true;
}
