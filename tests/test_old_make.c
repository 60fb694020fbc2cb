/* The check that the makefiles suit GNU make 3.81, which `make lint` runs. */
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static void expect(int status, const char *message, const char *makefile) {
    run_expect(status, message,
               "printf '%%s\\n' '%s' >\"$SCRATCH/a.mk\"; sh scripts/old_make.sh \"$SCRATCH/a.mk\"",
               makefile);
}

static void newer_syntax_fails(void **state) {
    (void)state;
    expect(1, "a.mk:1: GNU make 3.81 lacks private", "a b: private LDLIBS := -lm");
    expect(1, "a.mk:2: GNU make 3.81 lacks private", "a b: \\\n\tprivate LDLIBS := -lm");
    expect(1, "that assignment", "TODAY != date");
    expect(1, "that assignment", "A ::= b");
    expect(1, "that directive", "undefine A");
    expect(1, "after define", "define A :=");
    expect(1, "grouped targets", "a b &: c");
    expect(1, "that special name", ".ONESHELL:");
    expect(1, "that function", "a:\n\t$(file >$@,b)");
    expect(1, "that option", "MAKEFLAGS += --output-sync");
}

static void recipes_and_comments_are_not_make_syntax(void **state) {
    (void)state;
    expect(0, "", "# a private matter\na:\n\t[ b != c ] && \\\n  echo private parts");
    expect(0, "", "A := $(shell [ b != c ])\nB = $(filter %.o,$^)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(newer_syntax_fails),
        cmocka_unit_test(recipes_and_comments_are_not_make_syntax),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
