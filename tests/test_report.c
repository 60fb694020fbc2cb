/* `servt report` as a user runs it. The page's behaviour is tested in tests/browser. */
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define HEADER "match,game,pair,x,o,moves,result,cause,times_ms\n"
#define FIRST_PAIR                                                                                 \
    "m,1,1,bob,ann,5 9 5 8 5 7,x,triple,100 2000 300 500\n"                                        \
    "m,2,1,ann,bob,5 9 5 8 5 7,x,triple,1 2 3 4\n"
#define SECOND_PAIR                                                                                \
    "m,4,2,ann,bob,5 5,x,timeout,\n"                                                               \
    "m,3,2,bob,ann,5 5,o,never_connected,\n"

static const char EXPECTED_TEXT[] =
    "4 games of nineboard: X won 3, O won 1, 0 drawn\n"
    "\n"
    "Standings\n"
    "#  player  games  won  drawn  lost  score    as X   as O   Elo  95% interval\n"
    "1  ann         4    3      0     1  75.0%  100.0%  50.0%  +191    above -443\n"
    "2  bob         4    1      0     3  25.0%   50.0%   0.0%  -191    below +443\n"
    "Elo is against the other player, from 2 distinct pairs of games.\n"
    "\n"
    "Likelihood that a player is stronger than the next\n"
    "#  player  next player  likelihood\n"
    "1  ann     bob              76.52%\n"
    "50% means that there is no telling, and the order is clear only above 97.5%.\n"
    "\n"
    "Crosstable (the row's points / games)\n"
    "#  player    1    2\n"
    "1  ann       -  3/4\n"
    "2  bob     1/4    -\n"
    "\n"
    "Forfeits\n"
    "#  player  timeout  illegal move  disconnect  never connected\n"
    "2  bob           1             0           0                1\n"
    "\n"
    "Time used\n"
    "#  player     total  moves  per game  per move  longest move\n"
    "1  ann     406.0 ms      4  203.0 ms  101.5 ms      300.0 ms\n"
    "2  bob       2.50 s      4    1.25 s  626.0 ms        2.00 s\n"
    "\n"
    "bob against ann\n"
    "  Pairs with 0, 0.5, 1, 1.5 and 2 points: 1 0 1 0 0\n"
    "  Elo below +443 (95%)\n"
    "  Likelihood of superiority 23.48%\n";

static Run run;

static void forget_run(void) {
    if (run.out != NULL) {
        run_free(&run);
    }
}

/* Runs a command in the scratch folder, where `report` stands for `servt report`. */
static void shell(const char *command, int status) {
    forget_run();
    run = run_shell("cd \"$SCRATCH\" && report() { \"$SERVT\" report \"$@\"; } && %s", command);
    assert_int_equal(run.status, status);
}

static int write_files(void **state) {
    (void)state;
    files_write("all.csv", HEADER FIRST_PAIR SECOND_PAIR);
    files_write("one.csv", HEADER FIRST_PAIR);
    files_write("two.csv", HEADER SECOND_PAIR);
    return 0;
}

static void the_text_holds_every_part(void **state) {
    (void)state;
    shell("report all.csv", 0);
    assert_string_equal(run.out, EXPECTED_TEXT);
    assert_string_equal(run.err, "");
}

static void shards_merge_in_any_order_and_count_once(void **state) {
    (void)state;
    shell("report two.csv one.csv", 0);
    assert_string_equal(run.out, EXPECTED_TEXT);
    shell("report two.csv all.csv one.csv", 0);
    assert_contains(run.out, "4 games of");
    assert_contains(run.out, "4 duplicate rows left out");
}

static void versions_of_a_program_are_rated_apart(void **state) {
    (void)state;
    files_write("versions.csv", "x,o,moves,result,cause,x_program,o_program\n"
                                "ann,bob,5 9 5 8 5 7,x,triple,old,b\n"
                                "bob,ann,5 9 5 8 5 7,x,triple,b,new\n"
                                "ann,bob,5 9 5 8 5 7,x,triple,old,\n"
                                "ann,bob,5 9 5,o,timeout,new,b\n");
    shell("report versions.csv --html versions.html --review-time 0.001 | tr -s ' '", 0);
    assert_contains(run.out, " ann 2 2 0 0 100.0%");
    assert_contains(run.out, " bob 4 2 0 2 50.0%");
    assert_contains(run.out, " ann (version 2) 2 0 0 2 0.0%");
    assert_contains(run.err, "several versions of 'ann'");
    assert_contains(run.err, "the page has no diagnoses");
}

static void repeats_and_lone_games_count_in_elo(void **state) {
    (void)state;
    files_write("again.csv", HEADER "m,5,3,bob,ann,5 9 5 8 5 7,x,triple,\n"
                                    "m,6,3,ann,bob,5 9 5 8 5 7,x,triple,\n"
                                    "m,7,4,bob,ann,1 1,o,timeout,\n");
    shell("report all.csv again.csv", 0);
    assert_contains(run.out, "7    5      0     2  71.4%  100.0%  50.0%  +159");
    assert_contains(run.out, "from 2 distinct pairs");
    assert_contains(run.out, "1 exact repeat of a pair");
    assert_contains(run.out, "1 game without a partner");
}

/* 81 openings, with both colours, in which each game is `$ending` after the opening. */
#define EVERY_OPENING                                                                              \
    "awk -v ending=\"$ending\" 'BEGIN { print \"x,o,moves,result,cause\"; "                        \
    "for (i = 0; i < 162; i++) print (i % 2 ? \"a,b,\" : \"b,a,\") "                               \
    "1 + int(i / 18) \" \" 1 + int(i / 2) % 9 \",\" ending }' > void.csv && "

static void games_never_played_give_no_elo_and_no_verdict(void **state) {
    (void)state;
    shell("ending=draw,never_connected && " EVERY_OPENING "report void.csv --sprt 0 50", 0);
    assert_contains(run.out, "X won 0, O won 0, 0 drawn, 162 not played");
    assert_contains(run.out, "There is no Elo");
    assert_contains(run.out, "LLR 0.00 (-2.94, 2.94), undecided\n  The bounds are logistic Elo");
    /* Both crash at their first move, which is always O's. */
    shell("ending=x,disconnect && " EVERY_OPENING "report void.csv --sprt 0 50 --json", 0);
    assert_contains(run.out, "\"unrated_games\": 162");
    assert_contains(run.out, "\"pair_counts\": [0, 0, 0, 0, 0], \"elo\": null");
    assert_contains(run.out, "\"verdict\": \"undecided\"");
}

static void groups_that_never_met_are_ranked_apart(void **state) {
    (void)state;
    shell("sed 's/ann/cyd/; s/bob/dee/' two.csv > others.csv && report others.csv all.csv", 0);
    assert_contains(strstr(run.out, "Standings of group 1"), "1  ann         4");
    assert_contains(strstr(run.out, "Standings of group 2"), "1  cyd         2");
    assert_contains(run.out, "These groups never met");
    shell("report others.csv all.csv --json", 0);
    assert_contains(run.out, "\"groups\": 2");
    assert_contains(strstr(run.out, "\"rank\": 1, \"name\": \"cyd\""), "\"group\": 2");
}

static void the_move_that_timed_out_took_what_was_on_its_clock(void **state) {
    (void)state;
    files_write("slow.csv", "x,o,moves,result,cause,clock_initial,clock_permove,times_ms\n"
                            "fast,slow,5 5,x,timeout,1,0.1,\n"
                            "fast,slow,5 5 1 2,x,timeout,1,0.1,299.5 5\n");
    shell("report slow.csv --json", 0);
    assert_contains(run.out, "\"moves\": 3, \"seconds\": 2.0995, \"per_game\": 1.04975");
}

static void json_has_null_for_a_missing_bound(void **state) {
    (void)state;
    shell("report --json two.csv --sprt 0 50", 0);
    assert_contains(run.out, "\"pair_counts\": [1, 0, 0, 0, 0], \"elo\": null, \"elo_low\": null, "
                             "\"elo_high\": 511.50144, \"elo_margin\": null");
    assert_contains(run.out, "\"sprt\": {\"verdict\": \"undecided\", \"elo0\": 0, \"elo1\": 50");
    assert_contains(run.out, "\"never_connected\": 1}");
    if (run_has("python3")) {
        shell("report --json all.csv | python3 -c 'import json, sys\n"
              "print(json.load(sys.stdin)[\"players\"][1][\"time\"][\"per_move\"])'",
              0);
        assert_string_equal(run.out, "0.626\n");
    }
}

static void names_are_escaped_shortened_and_aligned(void **state) {
    (void)state;
    files_write("names.csv",
                "x,o,moves,result,cause\n"
                "a\033[2Jb,Zo\xc3\xab \xe6\xa3\x8b,5 5,x,timeout\n"
                "a\033[2Jb,c\xe2\x80\xaeg,5 5,x,timeout\n"
                "a\033[2Jb,python3 submissions/2031/group-17/agent.py,5 5,x,timeout\n");
    shell("report names.csv", 0);
    assert_null(strchr(run.out, '\033'));
    assert_contains(run.out, "2  c\\u202eg ");
    assert_contains(run.out, "1  a\\x1b[2Jb                             3    3");
    assert_contains(run.out, "2  Zo\xc3\xab \xe6\xa3\x8b                                1    0");
    assert_contains(run.out, "2  python3 submi...roup-17/agent.py      1    0");
    shell("sed 's/2031/2032/' names.csv > alike.csv && report names.csv alike.csv", 0);
    assert_contains(run.out, "  python3 submissions/2032/group-17/agent.py  ");
}

static void many_players_stay_readable_up_to_a_limit(void **state) {
    (void)state;
    shell("awk 'BEGIN { print \"x,o,moves,result,cause\"; for (i = 1; i <= 1000; i++) "
          "print \"hub,p\" i \",5 5 1,o,timeout\\np\" i \",hub,5 5 1,o,timeout\" }' > many.csv && "
          "head -n 199 many.csv > some.csv && report some.csv > some.txt && "
          "awk 'length > 80' some.txt && grep -c '%  .* to +' some.txt",
          0);
    assert_string_equal(run.out, "100\n");
    shell("report many.csv", 1);
    assert_contains(run.err, "many.csv, line 2000: a report takes at most 1000 players");
}

static void faults_are_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"report", "no results file"},
        {"report all.csv --jsno", "unknown option '--jsno'"},
        {"report missing.csv", "missing.csv"},
        {"head -n 1 all.csv > none.csv && report none.csv", "no games in none.csv"},
        {"sed 's/5 8 5 7,x/5 8 5 7,o/' all.csv > bad.csv && report bad.csv", "line 2: impossible"},
        {"report all.csv small.csv", "small.csv, line 2: a game of tictactoe among"},
        {"report all.csv --sprt 5 0", "the lower Elo first"},
        {"sed s/bob/cyd/ one.csv > 3.csv && report all.csv 3.csv --sprt 0 5", "games have 3"},
        {"report all.csv --review", "--review is for the page"},
        {"report all.csv --html .", "is a folder"},
        {"report all.csv --html no/page.html", "cannot write no/page.html"},
        {"report --html one.csv two.csv", "one.csv holds results"},
    };
    files_write("small.csv", "kind,x,o,moves,result,cause\ntictactoe,ann,bob,e,x,timeout\n");
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        shell(CASES[i][0], 1);
        assert_contains(run.err, CASES[i][1]);
        assert_string_equal(run.out, "");
    }
    shell("cat one.csv", 0);
    assert_string_equal(run.out, HEADER FIRST_PAIR);
}

static void a_page_is_whole_and_can_be_rewritten(void **state) {
    (void)state;
    shell("report all.csv --html page.html && report all.csv --html page.html --replays 3 "
          "--review-time 0.01 >/dev/null && tail -n 1 page.html && grep -c '\"review\":' page.html",
          0);
    assert_contains(run.out, "23.48%\n</html>\n1\n");
    assert_contains(run.err, "page.html replays only the first 3 of 4 games");
}

static void a_page_without_reviews_holds_the_blunders(void **state) {
    (void)state;
    shell("report one.csv --html plain.html >/dev/null && grep blunders.: plain.html", 0);
    assert_contains(run.out, "O played board 8, cell 5, which lets X complete 7-8-9 in board 5.");
}

static void a_failed_write_leaves_the_earlier_page(void **state) {
    (void)state;
    shell("mkdir kept && report one.csv --html kept/page.html && cp kept/page.html before.html", 0);
    shell("trap '' XFSZ && ulimit -f 8 && report all.csv --html kept/page.html", 1);
    assert_contains(run.err, "cannot write kept/page.html");
    shell("cmp before.html kept/page.html && ls -A kept", 0);
    assert_string_equal(run.out, "page.html\n");
}

/* A copy of servt whose sibling agent is a script. */
static void install_agent(const char *script) {
    files_write("script", script);
    shell("rm -rf bin p.html && mkdir bin && cp \"$SERVT\" bin/servt && cp script bin/agent && "
          "chmod +x bin/agent",
          0);
}

static void a_failed_review_says_why(void **state) {
    (void)state;
    install_agent("#!/bin/sh\necho 'no table' >&2\nexit 1\n");
    shell("bin/servt report all.csv --html p.html --review", 1);
    assert_contains(run.err, "review failed: no table");
    install_agent("#!/bin/sh\necho '{\"losing_index\": 1, \"moves\": [{\"index\": '\n");
    shell("bin/servt report all.csv --html p.html --review", 1);
    assert_contains(run.err, "something other than a review");
    shell("rm bin/agent p.html && bin/servt report all.csv --html p.html --review", 1);
    assert_contains(run.err, "agent");
    shell("test ! -e p.html", 0);
}

static void an_interrupted_review_leaves_a_page_and_no_process(void **state) {
    (void)state;
    install_agent("#!/bin/sh\necho $$ > pid\nkill $PPID\nexec sleep 600\n");
    shell("exec bin/servt report all.csv --html p.html --review", 128 + SIGTERM);
    assert_contains(run.err, "its review is unfinished");
    shell("grep -q '</html>' p.html && ! kill -0 \"$(cat pid)\"", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_holds_every_part),
        cmocka_unit_test(shards_merge_in_any_order_and_count_once),
        cmocka_unit_test(versions_of_a_program_are_rated_apart),
        cmocka_unit_test(repeats_and_lone_games_count_in_elo),
        cmocka_unit_test(games_never_played_give_no_elo_and_no_verdict),
        cmocka_unit_test(groups_that_never_met_are_ranked_apart),
        cmocka_unit_test(the_move_that_timed_out_took_what_was_on_its_clock),
        cmocka_unit_test(json_has_null_for_a_missing_bound),
        cmocka_unit_test(names_are_escaped_shortened_and_aligned),
        cmocka_unit_test(many_players_stay_readable_up_to_a_limit),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(a_page_is_whole_and_can_be_rewritten),
        cmocka_unit_test(a_page_without_reviews_holds_the_blunders),
        cmocka_unit_test(a_failed_write_leaves_the_earlier_page),
        cmocka_unit_test(a_failed_review_says_why),
        cmocka_unit_test(an_interrupted_review_leaves_a_page_and_no_process),
    };
    int failures = cmocka_run_group_tests(tests, write_files, NULL);
    forget_run();
    return failures;
}
