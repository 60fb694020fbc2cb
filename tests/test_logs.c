/* `servt match --logs`: what entrants print is kept, within bounds. */
#include "servt/process/output_log.h"
#include "support/games.h"
#include "support/run.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MATCH "cd \"$SCRATCH\" && \"$SERVT\" match --shard 1/15 "

enum { PART = OUTPUT_LOG_PART_BYTES };

static void check_log_of(size_t length) {
    static char printed[5 * PART];
    static OutputLog log;
    Random random = {length};
    for (size_t i = 0; i < length; i++) {
        printed[i] = (char)('a' + random_below(&random, 26));
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/part.log", run_scratch());
    assert_true(output_log_create(path, NULL) && output_log_open(&log, path));
    for (size_t at = 0; at < length; at += 1000) {
        output_log_add(&log, printed + at, length - at < 1000 ? length - at : 1000);
    }
    output_log_close(&log);
    Run kept = run_shell("cat \"$SCRATCH/part.log\"");
    size_t size = strlen(kept.out);
    if (length <= 2 * (size_t)PART) {
        assert_int_equal(size, length);
        assert_memory_equal(kept.out, printed, length);
    } else {
        assert_in_range(size, 2 * PART, 2 * PART + 100);
        assert_memory_equal(kept.out, printed, PART);
        assert_contains(kept.out + PART, "left out the middle");
        assert_memory_equal(kept.out + size - PART, printed + length - PART, PART);
    }
    run_free(&kept);
}

static void a_log_keeps_the_start_and_the_end(void **unused) {
    (void)unused;
    for (size_t parts = 1; parts <= 4; parts++) {
        for (size_t length = parts * PART - 1; length <= parts * PART + 1; length++) {
            check_log_of(length);
        }
    }
}

static void both_streams_are_kept_for_each_game(void **unused) {
    (void)unused;
    run_expect(0, "2 games",
               MATCH "--logs new/logs random "
                     "'../up=sh -c \"echo out; echo err >&2; exec $QUIRKY plain -p {port}\"'");
    run_expect(0, "out\nerr\nout\nerr\nup\n",
               "cd \"$SCRATCH/new/logs\" && cat up/*-x.log up/*-o.log && ls");
}

static void a_flood_is_cut(void **unused) {
    (void)unused;
    run_expect(0, "2 games", MATCH "--logs flood random 'f=\"$QUIRKY\" flood-stdout'");
    Run size = run_shell("cat \"$SCRATCH\"/flood/f/* | wc -c");
    assert_in_range(strtol(size.out, NULL, 10), 4 * PART, 4 * PART + 200);
    run_free(&size);
}

static void what_python_prints_before_it_is_killed_is_kept(void **unused) {
    (void)unused;
    if (!run_has("python3")) {
        skip();
    }
    run_expect(0, "thinking\n",
               "cd \"$SCRATCH\" && echo 'import os; print(\"thinking\"); os._exit(1)' >a.py && "
               "unset PYTHONUNBUFFERED && " MATCH
               "--logs py random a='python3 a.py' && cat py/a/*");
}

static void a_folder_that_cannot_be_made_is_named(void **unused) {
    (void)unused;
    run_expect(1, "cannot make the folder file/q",
               "touch \"$SCRATCH/file\" && " MATCH "--logs file random 'q=\"$QUIRKY\" plain'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_keeps_the_start_and_the_end),
        cmocka_unit_test(both_streams_are_kept_for_each_game),
        cmocka_unit_test(a_flood_is_cut),
        cmocka_unit_test(what_python_prints_before_it_is_killed_is_kept),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
