/* Files that are written whole, and logs that other programs meddle with. */
#include "common/base/logfile.h"
#include "common/base/wholefile.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmocka.h>

static void shell(const char *command) {
    run_expect(0, "", "cd \"$SCRATCH\" && %s", command);
}

static void expect_output(const char *command, const char *expected) {
    Run run = run_shell("cd \"$SCRATCH\" && %s", command);
    assert_string_equal(run.out, expected);
    run_free(&run);
}

static const char *in_scratch(const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", run_scratch(), name);
    return path;
}

static bool save(const char *name, const char *text, Error *error) {
    WholeFile file;
    if (!wholefile_open(&file, in_scratch(name), error)) {
        return false;
    }
    fputs(text, file.stream);
    return wholefile_commit(&file, error);
}

static void a_saved_file_keeps_its_link_and_permissions(void **state) {
    (void)state;
    shell("mkdir kept; echo old > kept/page; chmod 600 kept/page; ln -s page kept/link");
    assert_true(save("kept/link", "new\n", NULL));
    expect_output("cat kept/page; find kept -type l; find kept -type f -perm 600",
                  "new\nkept/link\nkept/page\n");
}

static void a_failed_save_leaves_the_earlier_file(void **state) {
    (void)state;
    shell("mkdir failed; echo old > failed/page");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 8, .rlim_max = usual.rlim_max});
    Error error;
    bool saved = save("failed/page", "more than eight bytes\n", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error.text, "failed/page: File too large");
    expect_output("cat failed/page; ls -A failed", "old\npage\n");
}

/* Logs two lines, lets a command meddle, and logs the `rest`. Warnings go to the file "said". */
static void meddle(const char *command, const char *rest) {
    shell("rm -f log*");
    int real_stderr = dup(STDERR_FILENO);
    FILE *said = fopen(in_scratch("said"), "w");
    LogFile log;
    bool resumed;
    assert_true(logfile_open(&log, in_scratch("log"), NULL));
    assert_true(logfile_start(&log, "head\n", &resumed, NULL));
    assert_true(logfile_append(&log, "one\n", 4, NULL));
    shell(command);
    dup2(fileno(said), STDERR_FILENO);
    bool saved = *rest == '\0' || logfile_append(&log, rest, strlen(rest), NULL);
    saved &= logfile_close(&log, NULL);
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    fclose(said);
    assert_true(saved);
}

static void a_deleted_or_shortened_log_is_restored(void **state) {
    (void)state;
    static const char *const COMMANDS[] = {"rm log", "mv log elsewhere", ": > log",
                                           "echo head > log", "cp log new; mv new log"};
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        meddle(COMMANDS[i], "two\n");
        expect_output("cat log*; grep -c 'it is whole again' said", "head\none\ntwo\n1\n");
    }
    meddle("rm log", "");
    expect_output("cat log*; grep -c 'log was deleted' said", "head\none\n1\n");
    meddle("touch log", "two\n");
    expect_output("cat log* said", "head\none\ntwo\n");
}

static void an_edited_log_is_kept_and_so_is_ours(void **state) {
    (void)state;
    meddle("sed s/one/first/ log > new; mv new log", "two\n");
    expect_output("cat log log.recovered", "head\nfirst\nhead\none\ntwo\n");
    expect_output("grep -c 'log was changed.*log.recovered$' said", "1\n");
    meddle("printf 'head\\nuno\\n' > log; echo earlier > log.recovered", "two\n");
    expect_output("cat log.recovered log.recovered-2", "earlier\nhead\none\ntwo\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_file_keeps_its_link_and_permissions),
        cmocka_unit_test(a_failed_save_leaves_the_earlier_file),
        cmocka_unit_test(a_deleted_or_shortened_log_is_restored),
        cmocka_unit_test(an_edited_log_is_kept_and_so_is_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
