#include "servt/mark/wrap.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "servt/mark/folder.h"
#include "servt/process/job.h"
#include "servt/process/sandbox.h"
#include "servt/process/shell.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PYTHON_SECONDS 60.0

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

char *wrap_prepare(const char *command, Error *error) {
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

/* Prints the program, the base of the user's own packages or an empty line, and the libraries. */
static const char ASK_PYTHON[] =
    "python3 -c 'import os, site, sys\n"
    "user = site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE)\n"
    "print(os.path.join(os.path.dirname(sys.executable), \"python3\"))\n"
    "print(site.USER_BASE if user else \"\")\n"
    "parts = [os.path.join(prefix, part) for prefix in {sys.prefix, sys.base_prefix} - {\"/usr\"}\n"
    "         for part in (\"lib\", \"lib64\", \"pyvenv.cfg\")] + [site.USER_SITE] * bool(user)\n"
    "print(*sorted(filter(os.path.exists, parts)), sep=\"\\n\")' 2>/dev/null";

enum { MOST_SHOWN = 8 };

/* `answer` is what ASK_PYTHON printed. */
static char *show_python(char *answer, Error *error) {
    const char *program = strsep(&answer, "\n");
    const char *user_base = strsep(&answer, "\n");
    const char *shown[MOST_SHOWN + 2] = {program};
    int count = 1;
    while (count <= MOST_SHOWN && answer != NULL && answer[0] == '/') {
        shown[count++] = strsep(&answer, "\n");
    }
    bool is_hidden = !path_is_within(program, "/usr") && !path_is_within(program, "/bin");
    char *sandbox = sandbox_wrap(is_hidden ? shown : shown + 1, error);
    TextBuilder wrap;
    if (count == 1 || sandbox == NULL || !text_begin(&wrap, error)) {
        return sandbox;
    }
    char word[PATH_MAX];
    fprintf(wrap.out, "%s env ", sandbox);
    text_write_shell_word(wrap.out, path_format(word, "PYTHONUSERBASE=%s", user_base));
    if (is_hidden) {
        fputs(" PATH=", wrap.out);
        text_write_shell_word(
            wrap.out, path_format(word, "%.*s", (int)(strrchr(program, '/') - program), program));
        fputs(":\"$PATH\"", wrap.out);
    }
    free(sandbox);
    return text_finish(&wrap, error);
}

/* A Python that does not start in there is left out, and the system's is used if there is one. */
char *wrap_sandbox_with_python(const char *scratch, Error *error) {
    char log[PATH_MAX];
    char answer[MOST_SHOWN * PATH_MAX];
    Job job = {.script = ASK_PYTHON,
               .folder = scratch,
               .log_path = path_format(log, "%s/python-%" PRIx64, scratch, system_seed()),
               .seconds = PYTHON_SECONDS};
    bool answered = job_run(&job, error) == JOB_SUCCEEDED &&
                    path_read_start(log, answer, sizeof answer) > 0 && answer[0] == '/';
    char *wrap = answered ? show_python(answer, error) : NULL;
    job.script = "python3 -c 'import socket'";
    job.wrap = wrap;
    bool works = wrap != NULL && job_run(&job, error) == JOB_SUCCEEDED;
    folder_remove(log, NULL);
    if (works) {
        return wrap;
    }
    free(wrap);
    return sandbox_wrap(NULL, error);
}
