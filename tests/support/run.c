#include "support/run.h"

#include "common/base/system.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { POLL_MICROSECONDS = 1000, MAX_RUNNING = 64 };

static char scratch[PATH_MAX];

/* So that a failed test, which never reaches run_finish, leaves no process behind. */
static pid_t running[MAX_RUNNING];

static void replace_running(pid_t old, pid_t new) {
    for (int i = 0; i < MAX_RUNNING; i++) {
        if (running[i] == old) {
            running[i] = new;
            return;
        }
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clean_up(void) {
    for (int i = 0; i < MAX_RUNNING; i++) {
        if (running[i] != 0) {
            kill(-running[i], SIGKILL);
        }
    }
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void export_program(const char *variable, const char *bin, const char *name) {
    char folder[PATH_MAX];
    char path[PATH_MAX + 32];
    assert_non_null(realpath(bin != NULL ? bin : ".", folder));
    snprintf(path, sizeof path, "%s/%s", folder, name);
    setenv(variable, path, 1);
}

const char *run_scratch(void) {
    if (scratch[0] == '\0') {
        const char *parent = getenv("TMPDIR");
        snprintf(scratch, sizeof scratch, "%s/nineboard-XXXXXX", parent != NULL ? parent : "/tmp");
        assert_non_null(mkdtemp(scratch));
        atexit(clean_up);
        setenv("SCRATCH", scratch, 1);
        export_program("AGENT", getenv("NINEBOARD_BIN"), "agent");
        export_program("SERVT", getenv("NINEBOARD_BIN"), "servt");
        const char *build = getenv("NINEBOARD_BUILD");
        export_program("QUIRKY", build != NULL ? build : "build", "tests/agents/quirky");
    }
    return scratch;
}

static FILE *open_capture(void) {
    FILE *file = tmpfile();
    assert_non_null(file);
    fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    fcntl(fileno(file), F_SETFL, O_APPEND);
    return file;
}

static Run start(const char *format, va_list arguments) {
    run_scratch();
    char *command;
    assert_true(vasprintf(&command, format, arguments) >= 0);
    Run run = {.out_file = open_capture(), .err_file = open_capture()};
    run.pid = fork();
    assert_true(run.pid >= 0);
    if (run.pid == 0) {
        setsid();
        signal(SIGINT, SIG_DFL); /* A shell ignores it in background jobs. */
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(fileno(run.out_file), STDOUT_FILENO);
        dup2(fileno(run.err_file), STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    replace_running(0, run.pid);
    free(command);
    return run;
}

Run run_start(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Run run = start(format, arguments);
    va_end(arguments);
    return run;
}

Run run_shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Run run = start(format, arguments);
    va_end(arguments);
    run_finish(&run);
    return run;
}

void run_expect(int status, const char *part, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Run run = start(format, arguments);
    va_end(arguments);
    run_finish(&run);
    if (run.status != status) {
        fail_msg("status %d from %s\n%s%s", run.status, format, run.out, run.err);
    }
    assert_contains(status == 1 ? run.err : run.out, part);
    run_free(&run);
}

static char *read_capture(FILE *file, char *old) {
    struct stat status;
    assert_int_equal(fstat(fileno(file), &status), 0);
    free(old);
    char *text = calloc((size_t)status.st_size + 1, 1);
    assert_non_null(text);
    assert_int_equal(pread(fileno(file), text, (size_t)status.st_size, 0), status.st_size);
    return text;
}

static void read_output(Run *run) {
    run->out = read_capture(run->out_file, run->out);
    run->err = read_capture(run->err_file, run->err);
}

static void pause_since(double began, const char *awaited) {
    if (system_seconds() > began + RUN_PATIENCE_SECONDS) {
        fail_msg("gave up waiting for %s", awaited);
    }
    usleep(POLL_MICROSECONDS);
}

void run_finish(Run *run) {
    int status;
    for (double began = system_seconds(); waitpid(run->pid, &status, WNOHANG) != run->pid;) {
        pause_since(began, "a command to end");
    }
    replace_running(run->pid, 0);
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_output(run);
}

const char *run_await(Run *run, const char *text) {
    for (double began = system_seconds();; pause_since(began, text)) {
        read_output(run);
        const char *found = strstr(run->out, text);
        found = found != NULL ? found : strstr(run->err, text);
        if (found != NULL) {
            return found;
        }
    }
}

void run_free(Run *run) {
    free(run->out);
    free(run->err);
    fclose(run->out_file);
    fclose(run->err_file);
}

bool run_has(const char *program) {
    Run run = run_shell("command -v '%s'", program);
    run_free(&run);
    return run.status == 0;
}

static bool is_alive(pid_t pid) {
    char text[256];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)pid);
    FILE *file = fopen(text, "r");
    if (file == NULL) {
        return kill(pid, 0) == 0;
    }
    bool alive = fgets(text, sizeof text, file) != NULL && strstr(text, ") Z ") == NULL;
    fclose(file);
    return alive;
}

void run_await_death(pid_t pid) {
    for (double began = system_seconds(); is_alive(pid);) {
        pause_since(began, "a process to die");
    }
}

void run_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part) == NULL) {
        print_error("\"%s\" is not in:\n%s\n", part, text);
        _fail(file, line);
    }
}
