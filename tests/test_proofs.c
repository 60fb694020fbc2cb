/* `agent prove` and `agent verify` as a user runs them. */
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define IN_SCRATCH "cd \"$SCRATCH\" && "
#define WON "5599837348186728"
#define PROVE "\"$AGENT\" prove --threads 1 --hash 4 --leaf 20000 "
#define VERIFY "\"$AGENT\" verify --threads 1 --hash 4 "

static int prove_in_one_go(void **state) {
    (void)state;
    run_expect(0, "proven: X wins after " WON, IN_SCRATCH PROVE "--book whole.txt " WON);
    return 0;
}

static void test_a_proof_verifies_in_full(void **state) {
    (void)state;
    run_expect(0, "every legal reply is answered after " WON, IN_SCRATCH VERIFY "--all whole.txt");
    run_expect(0, " split ", IN_SCRATCH "cat whole.txt");
    run_expect(0, "\n3 of ", IN_SCRATCH VERIFY "--sample 3 --shard 2/2 whole.txt");
}

static void test_finished_work_is_not_done_again(void **state) {
    (void)state;
    run_expect(0, "\n0 nodes", IN_SCRATCH PROVE WON);
    run_expect(0, "\n0 nodes", IN_SCRATCH PROVE "--from whole.txt --work empty.proof " WON);
}

static void test_work_resumes_from_any_cut(void **state) {
    (void)state;
    for (int bytes = 7; bytes < 400; bytes += 97) {
        run_expect(0, "every legal reply",
                   IN_SCRATCH "head -c %d " WON ".proof >cut.proof && " PROVE
                              "--work cut.proof --book cut.txt " WON " && " VERIFY
                              "--sample 0 cut.txt && " VERIFY "--sample 0 cut.proof",
                   bytes);
    }
}

static void test_a_time_limit_or_ctrl_c_leaves_it_unfinished(void **state) {
    (void)state;
    run_expect(2, "unfinished: about 0.0% of 28", IN_SCRATCH PROVE "--time 0.01 28");
    run_expect(130, "the same command resumes",
               IN_SCRATCH "(until grep -qs end 51.proof; do sleep 0.05; done; kill -INT $$) & "
                          "cd \"$SCRATCH\" && exec " PROVE "51");
}

static void test_shards_share_the_work_and_join(void **state) {
    (void)state;
    for (int shard = 1; shard <= 3; shard++) {
        run_expect(0, "is finished", IN_SCRATCH PROVE "--shard %d/3 " WON, shard);
    }
    run_expect(0, "\n0 nodes",
               IN_SCRATCH "cat " WON ".[12].proof >two.proof && " PROVE
                          "--from two.proof --from " WON
                          ".3.proof --work joined.proof --book joined.txt " WON);
    run_expect(0, "proven again", IN_SCRATCH VERIFY "joined.txt");
}

static void test_a_position_without_a_win_is_disproven(void **state) {
    (void)state;
    run_expect(3, "disproven", IN_SCRATCH PROVE "--book none.txt 2116855773826394");
    run_expect(1, "cannot open none.txt", IN_SCRATCH VERIFY "none.txt");
}

static void test_a_missing_move_fails(void **state) {
    (void)state;
    run_expect(1, "the book has no move after " WON,
               IN_SCRATCH "sed '$d' whole.txt >missing.txt && " VERIFY "--sample 0 missing.txt");
}

/* Each end entry in turn gets every other move, until one is legal and wrong. */
static void test_a_wrong_move_fails(void **state) {
    (void)state;
    run_expect(0, "does not win",
               IN_SCRATCH "for cell in 1 2 3 4 5 6 7 8 9; do sed \"\\$s/.\\$/$cell/\" whole.txt "
                          ">wrong.txt; " VERIFY
                          "--all wrong.txt 2>&1 | grep 'not win' && break; done");
    run_expect(1, "the book has no move after",
               IN_SCRATCH "sed '$s/end/split/' whole.txt >short.txt && " VERIFY "short.txt");
    files_write("loses.txt", "nineboard proof 1\n152535 proven\n");
    run_expect(1, "the book allows 1525351, which O wins", IN_SCRATCH VERIFY "loses.txt");
}

static void test_bad_files_are_named_and_left_alone(void **state) {
    (void)state;
    const char *const CASES[][2] = {
        {"x,o,moves\n", "is no book or proof work of this version"},
        {"nineboard proof 2\n55 proven\n", "it must begin 'nineboard proof 1'"},
        {"nineboard proof 1\n551 end\n55 proven\n", "line 2: expected a position and then"},
        {"nineboard proof 1\n555 end 1\n", "line 2: move 2 ('5'): cell 5 of board 5 is taken"},
        {"nineboard proof 1\n55 end 1\n", "'end' needs a position with X to move"},
        {"nineboard proof 1\n551 end 1\n559 fails\n",
         "line 3: 559 is said both to win and to fail"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        files_write("bad.proof", CASES[i][0]);
        run_expect(1, CASES[i][1], IN_SCRATCH PROVE "--work bad.proof " WON);
        run_expect(0, CASES[i][0], IN_SCRATCH "cat bad.proof");
    }
    run_expect(1, "X is to move after 551", IN_SCRATCH PROVE "551");
}

static void test_work_of_format_1_still_opens(void **state) {
    (void)state;
    run_expect(0, "proven again", VERIFY "--all tests/data/proof-v1.txt");
}

static void test_an_estimate_saves_nothing(void **state) {
    (void)state;
    run_expect(0, "X did not win 0 of 5 lines",
               IN_SCRATCH PROVE "--estimate 5 --work unused.proof " WON
                                " && ! test -e unused.proof");
}

static void test_the_built_in_book_verifies(void **state) {
    (void)state;
    run_expect(0, "answered after 55:", VERIFY "--sample 2 --seed 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_proof_verifies_in_full),
        cmocka_unit_test(test_finished_work_is_not_done_again),
        cmocka_unit_test(test_work_resumes_from_any_cut),
        cmocka_unit_test(test_a_time_limit_or_ctrl_c_leaves_it_unfinished),
        cmocka_unit_test(test_shards_share_the_work_and_join),
        cmocka_unit_test(test_a_position_without_a_win_is_disproven),
        cmocka_unit_test(test_a_missing_move_fails),
        cmocka_unit_test(test_a_wrong_move_fails),
        cmocka_unit_test(test_bad_files_are_named_and_left_alone),
        cmocka_unit_test(test_work_of_format_1_still_opens),
        cmocka_unit_test(test_an_estimate_saves_nothing),
        cmocka_unit_test(test_the_built_in_book_verifies),
    };
    return cmocka_run_group_tests(tests, prove_in_one_go, NULL);
}
