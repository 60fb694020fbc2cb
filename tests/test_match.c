/* `servt match` as a user runs it: resuming, shards, signals and refusals. */
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define MATCH "cd \"$SCRATCH\" && exec \"$SERVT\" match "
#define SEEDED MATCH "a=random b=random c=minimax:1 --openings four.txt "

/* The columns that timing does not touch, in the schedule's order. */
#define GAMES_IN(files)                                                                            \
    "cd \"$SCRATCH\" && cat " files " | grep -v ^game | cut -d, -f1-8,14 | sort -n"

static Run whole; /* GAMES_IN the SEEDED match, played in one go */

static void expect_whole_match(const char *command) {
    Run games = run_shell("%s", command);
    assert_string_equal(games.out, whole.out);
    run_free(&games);
}

static int play_whole_match(void **state) {
    (void)state;
    files_write("four.txt", "55\n12\n5 9 5\n28 1 4\n");
    run_expect(0, "24 games", SEEDED "--jobs 1 --out whole.csv");
    whole = run_shell(GAMES_IN("whole.csv"));
    return 0;
}

static int forget_whole_match(void **state) {
    (void)state;
    run_free(&whole);
    return 0;
}

static void long_openings_are_played_with_both_colours(void **state) {
    (void)state;
    run_expect(0, "2\n",
               "grep -cE '^(19,10,a,b|20,10,b,a),.*,2 8 1 4 [1-9 ]*,4,' \"$SCRATCH/whole.csv\"");
}

/* Old files resume only while these stay as they are. */
static void the_fingerprint_and_the_order_of_games_are_fixed(void **state) {
    (void)state;
    run_expect(
        0, "already has 6 of the 6 games",
        "cp tests/data/results-v1-resume.csv \"$SCRATCH/old.csv\" && echo 55 >\"$SCRATCH/55\" "
        "&& " MATCH "a=random b=random c=random --openings 55 --out old.csv 2>&1");
    run_expect(0, "", "cmp tests/data/results-v1-resume.csv \"$SCRATCH/old.csv\"");
    run_expect(0, "12 games",
               MATCH "a=random b=random c=random --openings 55 --out old.csv --rounds 2");
    Run old = run_shell("cut -d, -f1-14 tests/data/results-v1-resume.csv");
    run_expect(0, old.out, "cut -d, -f1-14 \"$SCRATCH/old.csv\"");
    run_expect(0, "12 games", "\"$SERVT\" report \"$SCRATCH/old.csv\"");
    run_free(&old);
}

static void a_torn_file_is_completed(void **state) {
    (void)state;
    static const char *const DAMAGE[] = {
        "head -c 20 whole.csv",
        "head -n 20 whole.csv; tail -n 1 whole.csv | head -c 30",
        "printf %s \"$(head -n 22 whole.csv)\"",
        "awk 'NR != 5 { print $0 \"\\r\" }' whole.csv",
    };
    for (size_t i = 0; i < sizeof DAMAGE / sizeof DAMAGE[0]; i++) {
        Run run =
            run_shell("cd \"$SCRATCH\" && (%s) >torn.csv && " SEEDED "--out torn.csv", DAMAGE[i]);
        assert_contains(run.out, "24 games");
        run_free(&run);
        expect_whole_match(GAMES_IN("torn.csv"));
    }
}

static void more_rounds_extend_a_match(void **state) {
    (void)state;
    run_expect(0, "48 games",
               "cp \"$SCRATCH/whole.csv\" \"$SCRATCH/more.csv\"; " SEEDED
               "--rounds 2 --out more.csv");
    run_expect(1, "more --rounds", SEEDED "--out more.csv");
}

static void another_file_is_refused_and_left_alone(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"cat whole.csv", "--seed 2", "different match"},
        {"cat whole.csv", "-t 30 1", "different match"},
        {"cat whole.csv", "--gauntlet", "different match"},
        {"cat whole.csv", "--openings all", "different match"},
        {"head -c 900 whole.csv", "d=random", "different match"},
        {"printf 'my essay'", "", "not a results file"},
        {"tr , ';' <whole.csv", "", "not added to"},
        {"cat whole.csv; tail -n 1 whole.csv", "", "line 26: game 24 is there twice"},
        {"sed s/,a,/,z,/ whole.csv", "", "line 2: game 1 should be 'a' against 'b'"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        Run run = run_shell("cd \"$SCRATCH\" && (%s) | tee before >other.csv && " SEEDED
                            "%s --out other.csv",
                            CASES[i][0], CASES[i][1]);
        assert_contains(run.err, CASES[i][2]);
        assert_int_equal(run.status, 1);
        run_free(&run);
        run_expect(0, "", "cd \"$SCRATCH\" && cmp before other.csv");
    }
}

static void a_full_disk_is_an_error_that_loses_nothing(void **state) {
    (void)state;
    run_expect(1, "cannot write full.csv", "ulimit -f 2; " SEEDED "--out full.csv");
    run_expect(0, ",1\n", "tail -c 3 \"$SCRATCH/full.csv\"");
    run_expect(0, "24 games", SEEDED "--out full.csv");
    expect_whole_match(GAMES_IN("full.csv"));
}

static void shards_add_up_under_gnu_parallel(void **state) {
    (void)state;
    if (!run_has("parallel")) {
        skip();
    }
    run_expect(0, "",
               "cd \"$SCRATCH\" && HOME=\"$SCRATCH\" parallel -q --sshlogin 2/: \"$SERVT\" match "
               "a=random b=random c=minimax:1 --openings four.txt --jobs 1 --shard {}/5 "
               "--out shard{}.csv ::: 1 2 3 4 5");
    expect_whole_match(GAMES_IN("shard?.csv"));
    run_expect(0, "24 games", "cd \"$SCRATCH\" && \"$SERVT\" report shard?.csv");
}

static void mistakes_are_named_before_any_game(void **state) {
    (void)state;
    run_expect(1, "entrant 'b'", MATCH "./missing b='sh missing.sh' random --out none.csv");
    run_expect(1, "2 of the entrants", MATCH "randon alphabeta:x --out none.csv");
    run_expect(0, "", "test ! -e \"$SCRATCH/none.csv\"");
    run_expect(1, "unknown option '--round'", MATCH "random random --round 2");
    run_expect(1, "at least two", MATCH "random");
    run_expect(1, "two entrants, not 3", MATCH "random random random --sprt 0 5");
    run_expect(1, "cannot write no/file.csv", MATCH "random random --out no/file.csv");
}

static void an_sprt_stops_the_match_for_good(void **state) {
    (void)state;
#define SPRT MATCH "random alphabeta:3 --rounds 100000 --sprt 0 200 --out sprt.csv"
    run_expect(0, "H0 accepted", SPRT);
    run_expect(0, "", "cd \"$SCRATCH\" && cp sprt.csv before");
    run_expect(0, "H0 accepted", SPRT);
    run_expect(0, "", "cd \"$SCRATCH\" && cmp sprt.csv before");
}

static void a_gauntlet_of_a_small_game_is_played(void **state) {
    (void)state;
    run_expect(0, "4 games of tictactoe",
               MATCH "--game tictactoe --gauntlet full random -1=random");
    run_expect(0, "\"moxie\"", MATCH "--game moxie minimax:1 random --json --out moxie.csv");
    run_expect(0, "2 games of moxie", "\"$SERVT\" report \"$SCRATCH/moxie.csv\"");
}

static void entrants_get_their_folder_clock_and_threads(void **state) {
    (void)state;
    files_write("class.txt", "[room 1] sh -c 'echo $SERVT_CLOCK/$SERVT_THREADS/$(cat id) >&2'\n");
    run_expect(0, "never_connected",
               "cd \"$SCRATCH\" && mkdir 'room 1' && echo ann >'room 1/id' && "
               "\"$SERVT\" match random --entrants class.txt --game tictactoe -t 9 0.5 --threads 3 "
               "--out class.csv && grep 'room 1.*stderr: 9 0.5/3/ann' class.csv");
}

/* Runs a match that must succeed, and returns how often its stderr holds `warning`. */
static int count_warnings(const char *warning, const char *command) {
    Run run = run_shell("%s", command);
    assert_int_equal(run.status, 0);
    int count = 0;
    for (const char *at = run.err; (at = strstr(at, warning)) != NULL; at++) {
        count++;
    }
    run_free(&run);
    return count;
}

static void doubtful_settings_get_a_warning(void **state) {
    (void)state;
    files_write("numbered.txt", "1,55\n");
    assert_int_equal(
        count_warnings("numbered list", MATCH "'random # a' random --openings numbered.txt"), 1);
#define CROWDED SEEDED "--out whole.csv --jobs "
    assert_int_equal(count_warnings("games at once", CROWDED "1 --threads 1"), 0);
    assert_int_equal(
        count_warnings("4 games at once with 256 threads each", CROWDED "4 --threads 256"), 1);
}

static void an_entrant_that_lacks_nth_move_is_named_once(void **state) {
    (void)state;
    files_write("long.txt", "28 1 4\n");
    assert_int_equal(count_warnings("entrant 'a' probably does not know nth_move",
                                    MATCH "a='\"$QUIRKY\" no-nth-move' random -t 1 0 --jobs 2 "
                                          "--openings long.txt --out long.csv"),
                     1);
    run_expect(0, "X was sent nth_move", "cat \"$SCRATCH/long.csv\"");
    assert_int_equal(
        count_warnings("nth_move", MATCH "'\"$QUIRKY\" plain' random --openings long.txt"), 0);
}

static void games_that_are_never_played_decide_nothing(void **state) {
    (void)state;
    Run run = run_shell(MATCH "a='\"$QUIRKY\" dead' b='\"$QUIRKY\" dead' --openings all "
                              "--rounds 100000 --sprt 0 50");
    assert_contains(run.err, "entrant 'b' did not connect");
    assert_contains(run.err, "no move was made in 20 games");
    assert_null(strstr(run.out, "accepted"));
    run_free(&run);
}

/* The entrant c changes the results file as it starts its third game. */
static void a_file_changed_during_the_match_loses_no_game(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"rm live.csv", "live.csv was deleted", "live.csv"},
        {"cp live.csv new && mv new live.csv", "live.csv was changed", "live.csv"},
        {"sed s/,a,/,z,/ live.csv >new && mv new live.csv", "is in live.csv.recovered",
         "live.csv.recovered"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        char script[200];
        snprintf(script, sizeof script,
                 "echo >>starts; if [ $(wc -l <starts) = 3 ]; then %s; fi\n"
                 "exec \"$QUIRKY\" plain \"$@\"\n",
                 CASES[i][0]);
        files_write("meddle.sh", script);
#define MEDDLED MATCH "a=random c='sh meddle.sh' --openings four.txt --jobs 1 --out "
        run_expect(0, "", "cd \"$SCRATCH\" && rm -f starts live.csv*");
        assert_int_equal(count_warnings(CASES[i][1], MEDDLED "live.csv"), 1);
        run_expect(0, "already has 8 of the 8 games", MEDDLED "%s 2>&1", CASES[i][2]);
    }
}

/* Starts a match whose first entrant stalls with a child, and returns the two's ids. */
static Run start_stalled_match(pid_t stalled[2]) {
    files_write("stall.sh", "sleep 600 & echo $$ $! >ids.new; mv ids.new ids; wait\n");
    run_expect(0, "", "cd \"$SCRATCH\" && rm -f ids stalled.csv");
    Run match =
        run_start(MATCH "'sh stall.sh' random --jobs 1 --connect-timeout 600 --out stalled.csv");
    Run ids = run_shell("cd \"$SCRATCH\"; until cat ids; do sleep 0.01; done");
    char *second;
    stalled[0] = (pid_t)strtol(ids.out, &second, 10);
    stalled[1] = (pid_t)strtol(second, NULL, 10);
    run_free(&ids);
    return match;
}

static void no_process_outlives_a_signal(void **state) {
    (void)state;
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof SIGNALS[0]; i++) {
        pid_t stalled[2];
        Run match = start_stalled_match(stalled);
        run_expect(1, "another run is writing", MATCH "random random --out stalled.csv");
        kill(match.pid, SIGNALS[i]);
        run_finish(&match);
        assert_int_equal(match.status, 128 + SIGNALS[i]);
        if (SIGNALS[i] != SIGKILL) {
            assert_contains(match.err, "stopped after 0 of 30 games");
        }
        run_await_death(stalled[0]);
        run_await_death(stalled[1]);
        run_free(&match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_openings_are_played_with_both_colours),
        cmocka_unit_test(the_fingerprint_and_the_order_of_games_are_fixed),
        cmocka_unit_test(a_torn_file_is_completed),
        cmocka_unit_test(more_rounds_extend_a_match),
        cmocka_unit_test(another_file_is_refused_and_left_alone),
        cmocka_unit_test(a_full_disk_is_an_error_that_loses_nothing),
        cmocka_unit_test(shards_add_up_under_gnu_parallel),
        cmocka_unit_test(mistakes_are_named_before_any_game),
        cmocka_unit_test(an_sprt_stops_the_match_for_good),
        cmocka_unit_test(a_gauntlet_of_a_small_game_is_played),
        cmocka_unit_test(entrants_get_their_folder_clock_and_threads),
        cmocka_unit_test(doubtful_settings_get_a_warning),
        cmocka_unit_test(an_entrant_that_lacks_nth_move_is_named_once),
        cmocka_unit_test(games_that_are_never_played_decide_nothing),
        cmocka_unit_test(a_file_changed_during_the_match_loses_no_game),
        cmocka_unit_test(no_process_outlives_a_signal),
    };
    return cmocka_run_group_tests(tests, play_whole_match, forget_whole_match);
}
