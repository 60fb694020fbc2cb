/* The check that includes point one way, which `make lint` runs. */
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* Checks a tree whose one file has one include. */
static void expect(int status, const char *message, const char *folder, const char *header) {
    run_expect(status, message,
               "lib=\"$SCRATCH/lib\"; rm -rf \"$lib\"; mkdir -p \"$lib/%s\"; "
               "echo '#include %s' > \"$lib/%s/a.c\"; sh scripts/layers.sh \"$lib\"",
               folder, header, folder);
}

static void a_folder_may_include_those_before_it(void **state) {
    (void)state;
    expect(0, "", "agent/solver", "\"agent/search/table.h\"");
    expect(0, "", "agent/board", "\"common/cli/args.h\"");
    expect(0, "", "common/base", "<sys/stat.h>");
}

static void any_other_include_fails(void **state) {
    (void)state;
    expect(1, "lib/agent/search/a.c:1: agent/search may not include agent/solver/solver.h",
           "agent/search", "\"agent/solver/solver.h\"");
    expect(1, "may not include", "servt/cli", "\"agent/board/board.h\"");
    expect(1, "may not include", "common/cli", "<servt/referee/seat.h>");
    expect(1, "by its path from lib/", "servt/stats", "\"../report/report.h\"");
    expect(1, "servt/new has no place", "servt/new", "<stdio.h>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_may_include_those_before_it),
        cmocka_unit_test(any_other_include_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
