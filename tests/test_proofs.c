/* `agent prove` and `agent verify` as a user runs them. */
#include "agent/book/book_file.h"
#include "support/files.h"
#include "support/run.h"

#include <inttypes.h>
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define IN_SCRATCH "cd \"$SCRATCH\" && "
#define STORED "5599837348186728" /* proven in tests/data/proof-v1.txt */
#define WON STORED "7631"
#define LATE STORED "7695"
#define TINY "62619694842518913979811245"
#define LARGE "55998373" /* no test waits for its proof */
#define LOST "211685577382639447"
#define TINY_ENDS TINY "2 end 7\n" TINY "3 end 8\n" TINY "4 end 3\n" TINY "5 end 3\n"
#define TINY_BOOK "nineboard proof 1\n" TINY_ENDS TINY "7 end 3\n" TINY " proven\n"
#define NOT_WON "12434995572671382375879631"
/* The third and fourth moves lose, though not at once. */
#define FALSE_BOOK                                                                                 \
    "nineboard proof 1\n" NOT_WON " proven\n" NOT_WON "1 end 8\n" NOT_WON "5 end 2\n" NOT_WON      \
    "6 end 2\n" NOT_WON "7 end 4\n" NOT_WON "8 end 3\n"
#define PROVE "\"$AGENT\" prove --threads 1 --hash 4 --leaf 100 "
#define VERIFY "\"$AGENT\" verify --threads 1 --hash 4 --record /dev/null "
#define VERIFY_ON_RECORD "\"$AGENT\" verify --threads 1 --hash 4 "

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
    run_expect(0, "\n0 nodes",
               IN_SCRATCH VERIFY "--all --record whole.checked whole.txt && " PROVE
                                 "--from whole.txt --record whole.checked --work empty.proof " WON);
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
               IN_SCRATCH "(until grep -qs end " LARGE
                          ".proof; do sleep 0.05; done; kill -INT $$) & "
                          "cd \"$SCRATCH\" && exec " PROVE "--leaf 100 " LARGE);
}

static void test_shards_share_the_work_and_join(void **state) {
    (void)state;
    for (int shard = 1; shard <= 3; shard++) {
        run_expect(0, "is finished", IN_SCRATCH PROVE "--leaf 99999 --shard %d/3 " WON, shard);
    }
    run_expect(0, "\n0 nodes",
               IN_SCRATCH "cat " WON ".[123].proof >joined.proof && " PROVE
                          "--work joined.proof --book joined.txt " WON);
    run_expect(0, "proven again", IN_SCRATCH VERIFY "--sample 2 joined.txt");
}

static void test_a_position_without_a_win_is_disproven(void **state) {
    (void)state;
    run_expect(3, "disproven", IN_SCRATCH PROVE "--book none.txt " LOST);
    run_expect(1, "cannot open none.txt", IN_SCRATCH VERIFY "none.txt");
}

static void test_a_missing_move_fails(void **state) {
    (void)state;
    run_expect(1, "the book has no move after " WON,
               IN_SCRATCH "sed '$d' whole.txt >missing.txt && " VERIFY "--sample 0 missing.txt");
}

static void test_a_wrong_move_fails(void **state) {
    (void)state;
    files_write("wrong.txt", FALSE_BOOK);
    run_expect(1, "the book's move 2 after " NOT_WON "6 does not win",
               IN_SCRATCH VERIFY "wrong.txt");
    run_expect(0, "\n2 of 5 ", IN_SCRATCH VERIFY "--shard 1/2 wrong.txt");
    run_expect(1, "does not win", IN_SCRATCH VERIFY "--shard 2/2 wrong.txt");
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

static void test_a_shard_verifies_its_whole_slice(void **state) {
    (void)state;
    Run run = run_shell(IN_SCRATCH PROVE
                        "--leaf 20 --work fine.proof --book fine.txt " LATE
                        " >/dev/null && grep -c ' end ' fine.txt && for i in 1 2; do " VERIFY
                        "--shard $i/2 fine.txt | sed -n 's/ of .* proven again.*//p'; done");
    int ends = 0, first = 0, second = 0;
    assert_int_equal(sscanf(run.out, "%d %d %d", &ends, &first, &second), 3);
    assert_true(ends > 2 * 20); /* more than the usual sample in each */
    assert_int_equal(first + second, ends);
    run_free(&run);
}

static void test_a_sample_can_be_a_percentage_of_one_opening(void **state) {
    (void)state;
    files_write("tiny.txt", TINY_BOOK);
    run_expect(0, "\n2 of 5 ", IN_SCRATCH VERIFY "--percent 30 tiny.txt");
    run_expect(0, "\n4 of 5 ", IN_SCRATCH VERIFY "--percent 30 --sample 4 tiny.txt");
    run_expect(0, "after " TINY ": 0 inner and 5 end",
               IN_SCRATCH "cat whole.txt tiny.txt >two.txt && " VERIFY "--opening " TINY
                          " two.txt");
    run_expect(1, "does not prove opening 55", IN_SCRATCH VERIFY "--opening 55 two.txt");
}

static void test_a_claim_counts_only_with_its_whole_strategy(void **state) {
    (void)state;
    files_write("bare.txt", "nineboard proof 1\n" LOST " proven\n");
    run_expect(3, "disproven", IN_SCRATCH PROVE "--from bare.txt --work bare.proof " LOST);
    /* The reply that refutes X is claimed as a win, by the first move that is legal there. */
    run_expect(0, " fails",
               IN_SCRATCH
               "lost=$(tail -n 1 bare.proof | cut -d ' ' -f 1) && "
               "for cell in 1 2 3 4 5 6 7 8 9; do "
               "printf 'nineboard proof 1\\n%%s split %%s\\n' $lost $cell >bare.txt; " PROVE
               "--work bare.txt " LOST "; [ $? = 1 ] || break; done; "
               "grep \"^$lost fails\" bare.txt");
    run_expect(3, "\n0 nodes", IN_SCRATCH PROVE "--work bare.txt " LOST);
}

static void test_what_a_cut_book_lacks_is_proven(void **state) {
    (void)state;
    run_expect(0, "proven again",
               IN_SCRATCH "head -n 5 whole.txt >half.txt && " PROVE
                          "--from half.txt --work half.proof --book mended.txt " WON " && " VERIFY
                          "--sample 1 mended.txt");
    run_expect(0, "every legal reply",
               IN_SCRATCH PROVE "--work half.txt " WON " && " VERIFY "--sample 0 half.txt");
}

static void test_no_line_of_another_file_is_taken_on_trust(void **state) {
    (void)state;
    files_write("fails.txt", "nineboard proof 1\n" WON "2 fails\n");
    run_expect(0, "proven: ", IN_SCRATCH PROVE "--from fails.txt --work fails.proof " WON);
    files_write("ends.txt", FALSE_BOOK);
    run_expect(3, "disproven", IN_SCRATCH PROVE "--from ends.txt " NOT_WON);
    run_expect(3, NOT_WON ".work\n",
               IN_SCRATCH PROVE "--from ends.txt --folder false " NOT_WON
                                "; s=$?; ls false; exit $s");
    run_expect(3, "disproven",
               IN_SCRATCH "sed 's/ end / split /' ends.txt >splits.txt && for run in 1 2; do " PROVE
                          "--from splits.txt --folder twice " NOT_WON "; done");
    run_expect(1, "does not win", IN_SCRATCH VERIFY_ON_RECORD "--all ends.txt");
    run_expect(3, "disproven", IN_SCRATCH PROVE "--from ends.txt --work again.proof " NOT_WON);
}

static void test_a_check_resumes_from_its_record(void **state) {
    (void)state;
    files_write("tiny.txt", TINY_BOOK);
    const char *check = IN_SCRATCH VERIFY "--record r.checked tiny.txt";
    run_expect(0, "\nnot whole yet: 2 of 5 end positions have passed\n", "%s --shard 1/2", check);
    run_expect(0, "\na sample, not a whole check: 1 of 5 ", "%s --sample 1", check);
    run_expect(0, "\n3 of 5 end positions proven again", "%s --all", check);
    run_expect(0, "\nwhole: all 5 end positions have passed, 5 of them in earlier runs\n",
               "%s --all", check);
    run_expect(0, "\nwhole: all 5 end positions have passed, 2 of them",
               IN_SCRATCH
               "head -c $(($(wc -c <r.checked) - 3)) r.checked >torn && mv torn r.checked"
               " && %s --all",
               check);
    run_expect(0, "5 of them in earlier runs", "%s --all", check);
    run_expect(1, "this is no record of checks",
               IN_SCRATCH VERIFY "--all --record tiny.txt tiny.txt");
    run_expect(0, TINY_BOOK, IN_SCRATCH "cat tiny.txt");
}

static void test_a_record_counts_only_for_the_same_moves(void **state) {
    (void)state;
    files_write("book.txt", FALSE_BOOK);
    run_expect(0, "\n2 of 5 ", IN_SCRATCH VERIFY "--shard 1/2 --record s.checked book.txt");
    run_expect(1, "move 9 after " NOT_WON "1 does not win",
               IN_SCRATCH "sed 's/1 end 8/1 end 9/' book.txt >other.txt && " VERIFY
                          "--shard 1/2 --record s.checked other.txt");
}

static void write_pack(const char *name, const char *text) {
    Book book = {0};
    char path[PATH_MAX];
    files_write(name, text);
    snprintf(path, sizeof path, "%s/%s", run_scratch(), name);
    assert_true(book_load(&book, path, NULL) &&
                book_save_packed(&book, (ProofCost){0}, path, NULL));
    book_free(&book);
}

static void test_what_is_checked_is_what_is_played(void **state) {
    (void)state;
    const char *joined = IN_SCRATCH "cat %s %s >joined.book && " VERIFY "%s joined.book";
    write_pack("good", TINY_BOOK);
    write_pack("stray", "nineboard proof 1\n" TINY "7 end 1\n");
    write_pack("wrong", "nineboard proof 1\n" TINY_ENDS TINY "7 end 1\n" TINY " proven\n");
    write_pack("extra", TINY_BOOK TINY "732 end 1\n");
    run_expect(1, "an entry for " TINY "7, which no strategy", joined, "stray", "good",
               "--sample 0");
    run_expect(1, "an entry for " TINY "732, which no strategy", joined, "good", "extra",
               "--sample 0");
    run_expect(1, "move 1 after " TINY "7 does not win", joined, "wrong", "good", "--all");
    run_expect(0, "\nwhole: all 5 ", joined, "good", "wrong", "--all");
}

static void test_the_stand_alone_checker_needs_nothing_else(void **state) {
    (void)state;
    run_expect(0, "", "cp \"$NINEBOARD_BUILD/checker\" \"$SCRATCH\"");
    run_expect(0, "\nX wins after " WON "\nX wins 0 of the 81 openings\n",
               IN_SCRATCH
               "for i in 1 2; do " VERIFY "--write ends --shard $i/2 whole.txt | ./checker "
               ">$i.out; done; " VERIFY "--write book whole.txt | ./checker 1.out 2.out");
    run_expect(1, "X is not known to win",
               IN_SCRATCH VERIFY "--write book whole.txt >book.bin; ./checker 1.out <book.bin");
    run_expect(0, "X wins 5 of the 81 openings\n",
               IN_SCRATCH "printf 'X wins after %%s\\n' 55 51 >known.out && printf '19\\nX wins "
                          "after 12' >>known.out && ./checker known.out");
}

/* Two of O's replies have the same patterns, mirrored, but not the same marks. */
static void test_replies_that_only_look_alike_each_get_a_move(void **state) {
    (void)state;
    run_expect(0, "X won all",
               IN_SCRATCH PROVE "--book alike.txt " TINY " && " VERIFY "--all alike.txt");
}

static void test_proving_again_mends_a_false_line_of_the_book(void **state) {
    (void)state;
    files_write("false.txt", "nineboard proof 1\n" TINY_ENDS TINY "7 end 1\n" TINY " proven\n");
    run_expect(1, "does not win", IN_SCRATCH VERIFY "--all false.txt");
    run_expect(0, "\nwhole: all 5 ",
               IN_SCRATCH PROVE "--from false.txt --work mend.proof --book false.txt " TINY
                                " && " VERIFY "--all false.txt");
    run_expect(0, "\n# replaced: " TINY "7 end 1\n", IN_SCRATCH "cat false.txt");
}

static void test_a_book_is_added_to_and_any_other_file_is_refused(void **state) {
    (void)state;
    run_expect(0, "answered after " WON " " TINY ":",
               IN_SCRATCH "{ cat whole.txt; echo '# mine'; echo '551 fails'; } >before.txt && "
                          "cp before.txt both.txt && " PROVE "--book both.txt " TINY " && "
                          "head -n $(wc -l <before.txt) both.txt | cmp - before.txt && "
                          "cp both.txt once.txt && " PROVE "--book both.txt " WON
                          " && cmp both.txt once.txt && " VERIFY "--sample 0 both.txt");
    files_write("results.csv", "x,o,moves\n");
    run_expect(1, "will not overwrite results.csv", IN_SCRATCH PROVE "--book results.csv 28");
    run_expect(0, "x,o,moves\n", IN_SCRATCH "cat results.csv");
}

static void test_a_line_torn_before_a_joined_file_is_left_out(void **state) {
    (void)state;
    const char *const TORN[] = {"55", WON "2 en", WON "2 end ", WON "2 fails", "nineboard pro"};
    for (size_t i = 0; i < sizeof TORN / sizeof *TORN; i++) {
        Run run =
            run_shell(IN_SCRATCH "printf 'nineboard proof 1\\n%s' | cat - whole.txt >cat.proof"
                                 " && " PROVE "--work cat.proof " WON,
                      TORN[i]);
        assert_contains(run.err, "cat.proof, line 2: left out a line that is cut short");
        assert_contains(run.out, "proven: X wins after " WON "\n0 nodes");
        run_free(&run);
    }
    run_expect(0, "every legal reply",
               IN_SCRATCH "printf nineb | cat - whole.txt >cat.proof && " VERIFY
                          "--sample 0 cat.proof");
}

static void test_several_threads_prove_and_disprove(void **state) {
    (void)state;
    run_expect(0, "X won all",
               IN_SCRATCH PROVE "--threads 4 --leaf 50 --work four.proof --book four.txt " LATE
                                " && " VERIFY "--threads 3 --all four.txt");
    run_expect(3, "disproven", IN_SCRATCH PROVE "--threads 4 --work four.proof " LOST);
    run_expect(0, "hours on 3 threads", IN_SCRATCH PROVE "--threads 3 --estimate 4 " LATE);
}

static void test_a_folder_gains_a_book_for_each_opening_that_x_wins(void **state) {
    (void)state;
    run_expect(3, "proven: X wins after " LATE, IN_SCRATCH PROVE "--folder all " LOST " " LATE);
    run_expect(0, LOST ".work\n" LATE ".book\n", IN_SCRATCH "ls all");
    run_expect(0, LATE " is in the book already; ", IN_SCRATCH PROVE "--folder all " LATE);
    run_expect(0, "X won all", IN_SCRATCH VERIFY "--all all/" LATE ".book");
    run_expect(0, "\n0 nodes",
               IN_SCRATCH VERIFY_ON_RECORD "--all all/" LATE ".book && " PROVE "--from all/" LATE
                                           ".book --work p.proof " LATE);
    run_expect(1, "is packed: use it with --from", IN_SCRATCH PROVE "--work all/" LATE ".book 28");
    run_expect(1, "will not overwrite the packed", IN_SCRATCH PROVE "--book all/" LATE ".book 28");
    run_expect(1, "the pack is cut short",
               IN_SCRATCH "head -c $(($(wc -c <all/" LATE ".book) - 1)) all/" LATE ".book >cut && "
                          "mv cut all/" LATE ".book && " PROVE "--folder all " LATE);
}

static uint64_t nodes_recorded(const char *name) {
    Run run = run_shell(IN_SCRATCH "head -n 1 %s", name);
    uint64_t nodes = 0;
    assert_int_equal(sscanf(run.out, "nineboard pack 1 nodes=%" SCNu64, &nodes), 1);
    run_free(&run);
    return nodes;
}

static void test_a_folder_survives_a_kill_and_adds_up_the_cost(void **state) {
    (void)state;
    Run first = run_start(IN_SCRATCH "exec " PROVE "--threads 2 --leaf 100 --folder killed " LARGE);
    run_expect(1, "another run is using the folder",
               IN_SCRATCH "until [ -e killed/" LARGE ".work ]; do sleep 0.02; done; " PROVE
                          "--folder killed 52");
    kill(first.pid, SIGKILL);
    run_finish(&first);
    run_free(&first);
    uint64_t nodes = nodes_recorded("killed/" LARGE ".work");
    assert_true(nodes > 0);
    run_expect(2, "unfinished",
               IN_SCRATCH PROVE "--time 0.001 --leaf 100 --folder killed " LARGE " 52");
    assert_true(nodes_recorded("killed/" LARGE ".work") >= nodes);
    run_expect(0, LARGE ".work\n", IN_SCRATCH "ls killed && test ! -e killed/52.work");
}

/* Most of a proof is packed as unfinished work, and only what it lacks is proven after that. */
static void test_a_proof_resumes_from_a_copy_of_its_packed_work(void **state) {
    (void)state;
    run_expect(0, "",
               IN_SCRATCH "mkdir clone && grep -v -e ' split ' -e '^" WON "7' whole.txt >most.txt");
    Book book = {0};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/most.txt", run_scratch());
    assert_true(book_load(&book, path, NULL));
    snprintf(path, sizeof path, "%s/clone/" WON ".work", run_scratch());
    assert_true(book_save_packed(&book, (ProofCost){0}, path, NULL));
    book_free(&book);
    run_expect(0, "every legal reply",
               IN_SCRATCH PROVE "--folder clone " WON " && " VERIFY "--sample 0 clone/" WON
                                ".book");
    run_expect(0, "proven: ", IN_SCRATCH PROVE "--folder afresh " WON);
    assert_in_range(nodes_recorded("clone/" WON ".book"), 0,
                    nodes_recorded("afresh/" WON ".book") - 1);
}

/* Both moves win, so at least one of them is not the forecast's choice. */
static void test_a_proof_goes_on_with_the_move_that_it_has_results_for(void **state) {
    (void)state;
    for (const char *cell = "26"; *cell != '\0'; cell++) {
        run_expect(0, "\n0 nodes",
                   "grep -v '^" STORED
                   "765' tests/data/proof-v1.txt >\"$SCRATCH/move.proof\" && " IN_SCRATCH PROVE
                   "--leaf 9999999 --work move.proof " STORED "765%c >/dev/null && " PROVE
                   "--leaf 1 --work move.proof " STORED "76 && grep -q '^" STORED
                   "765 split %c' move.proof",
                   *cell, *cell);
    }
}

static void test_work_of_format_1_still_opens(void **state) {
    (void)state;
    run_expect(0, "proven again", VERIFY "--shard 7/13 tests/data/proof-v1.txt");
}

static void test_an_estimate_saves_nothing(void **state) {
    (void)state;
    run_expect(0, "X did not win 0 of 5 lines",
               IN_SCRATCH PROVE "--estimate 5 --work unused.proof " WON
                                " && ! test -e unused.proof");
}

static void test_the_built_in_book_answers_every_reply(void **state) {
    (void)state;
    run_expect(0, "52 55: 64475 inner and 432453 end positions\n", VERIFY "--sample 0");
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
        cmocka_unit_test(test_a_shard_verifies_its_whole_slice),
        cmocka_unit_test(test_a_sample_can_be_a_percentage_of_one_opening),
        cmocka_unit_test(test_a_claim_counts_only_with_its_whole_strategy),
        cmocka_unit_test(test_what_a_cut_book_lacks_is_proven),
        cmocka_unit_test(test_no_line_of_another_file_is_taken_on_trust),
        cmocka_unit_test(test_a_check_resumes_from_its_record),
        cmocka_unit_test(test_a_record_counts_only_for_the_same_moves),
        cmocka_unit_test(test_what_is_checked_is_what_is_played),
        cmocka_unit_test(test_the_stand_alone_checker_needs_nothing_else),
        cmocka_unit_test(test_replies_that_only_look_alike_each_get_a_move),
        cmocka_unit_test(test_proving_again_mends_a_false_line_of_the_book),
        cmocka_unit_test(test_a_book_is_added_to_and_any_other_file_is_refused),
        cmocka_unit_test(test_a_line_torn_before_a_joined_file_is_left_out),
        cmocka_unit_test(test_several_threads_prove_and_disprove),
        cmocka_unit_test(test_a_folder_gains_a_book_for_each_opening_that_x_wins),
        cmocka_unit_test(test_a_folder_survives_a_kill_and_adds_up_the_cost),
        cmocka_unit_test(test_a_proof_resumes_from_a_copy_of_its_packed_work),
        cmocka_unit_test(test_a_proof_goes_on_with_the_move_that_it_has_results_for),
        cmocka_unit_test(test_work_of_format_1_still_opens),
        cmocka_unit_test(test_an_estimate_saves_nothing),
        cmocka_unit_test(test_the_built_in_book_answers_every_reply),
    };
    return cmocka_run_group_tests(tests, prove_in_one_go, NULL);
}
