/* Running programs from a test. Any failure of these helpers fails the test. */
#ifndef SUPPORT_RUN_H
#define SUPPORT_RUN_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* No test is timed: this only turns a hang into a failure. */
enum { RUN_PATIENCE_SECONDS = 120 };

typedef struct {
    pid_t pid;
    int status; /* once finished: the exit status, or 128 plus the signal */
    char *out;  /* stdout and stderr so far, as of the last call */
    char *err;
    FILE *out_file;
    FILE *err_file;
} Run;

/* Runs a shell command to its end, with empty input. In it, $AGENT, $SERVT and $QUIRKY
 * (tests/agents/quirky.c) are the programs' absolute paths, and $SCRATCH is run_scratch(): quote
 * them. */
Run run_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Runs one to its end, and checks its status and that its output holds `part`. That is stderr after
 * status 1, and stdout after any other. */
void run_expect(int status, const char *part, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Runs one in the background. Begin the command with `exec` if the test will signal `pid`. */
Run run_start(const char *format, ...) __attribute__((format(printf, 1, 2)));
void run_finish(Run *run);

/* Waits until stdout or stderr holds `text`, and returns where. */
const char *run_await(Run *run, const char *text);

void run_free(Run *run);

/* A folder for this test program's files, removed when it exits. */
const char *run_scratch(void);

/* Whether a program such as "python3" is on the PATH. */
bool run_has(const char *program);

/* Waits until a process is dead or a zombie. */
void run_await_death(pid_t pid);

#define assert_contains(text, part) run_assert_contains(text, part, __FILE__, __LINE__)
void run_assert_contains(const char *text, const char *part, const char *file, int line);

#endif
