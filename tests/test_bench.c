/* `agent bench`: what it prints, and that the search still has its signature. Nothing is timed. */
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

/* After a deliberate change to the search: ./agent bench signature | tail -1 > that file. */
static void test_the_signature_is_the_recorded_one(void **state) {
    (void)state;
    Run recorded = run_shell("cat tests/data/bench-signature.txt");
    Run measured = run_shell("\"$AGENT\" bench signature | tail -n 1");
    assert_contains(recorded.out, "signature ");
    assert_string_equal(measured.out, recorded.out);
    run_free(&recorded);
    run_free(&measured);
}

static void test_each_part_prints_its_table(void **state) {
    (void)state;
    run_expect(0, "minimax, mean of 3 late positions\ndepth    seconds",
               "\"$AGENT\" bench --time 0.01");
    run_expect(0, "\"name\": \"alphabeta\"", "\"$AGENT\" bench race -d 4 --json");
    run_expect(0, "\n3 threads ",
               "\"$AGENT\" bench threads --threads 3 --positions tests/data/move-values.txt");
}

static void test_bad_input_is_named(void **state) {
    (void)state;
    run_expect(1, "unknown part 'rase'", "\"$AGENT\" bench rase");
    run_expect(1, "line 2: move 2",
               "printf '55\\n555\\n' | \"$AGENT\" bench threads --positions /dev/stdin");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_signature_is_the_recorded_one),
        cmocka_unit_test(test_each_part_prints_its_table),
        cmocka_unit_test(test_bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
