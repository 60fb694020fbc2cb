/* `servt mark` as a teacher runs it. The agents here are shell scripts, so that only make is
 * needed; tests/marking.sh has the real compilers and the sandbox. */
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define IN_SCRATCH "cd \"$SCRATCH/case\" && . ../tools.sh && "
#define OPTIONS "class --openings ../two.txt --budget 0 --jobs 1 --against random "

/* `submit NAME HABIT` hands in an agent that logs its starts. `column HEADING` prints one of
 * marks.csv's, on one line. `games` prints what of the students' games no timing touches. */
static const char TOOLS[] =
    "submit() {\n"
    "    mkdir -p \"class/$1\"\n"
    "    printf 'agent: play\\n\\tcp play agent\\n' >\"class/$1/Makefile\"\n"
    "    printf '#!/bin/sh\\necho >>\"$SCRATCH/case/starts\"\\nexec \"$QUIRKY\" %s \"$@\"\\n' "
    "\"$2\" "
    ">\"class/$1/play\"\n"
    "}\n"
    "mark() { : >starts; \"$SERVT\" mark " OPTIONS "\"$@\"; }\n"
    "column() {\n"
    "    sed 's/\"[^\"]*\"/text/g' marks/marks.csv | awk -F, -v name=\"$1\" '\n"
    "        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }\n"
    "        { printf \"[%s]\", $at } END { print \"\" }'\n"
    "}\n"
    "starts() { echo \"$(($(wc -l <starts))) starts\"; }\n"
    "games() { cut -d, -f1-8 \"$1\"/feedback/*.csv | sort; }\n";

static int start_case(void **state) {
    (void)state;
    files_write("tools.sh", TOOLS);
    files_write("two.txt", "55\n12\n");
    run_expect(0, "", "cd \"$SCRATCH\" && rm -rf case && mkdir case");
    return 0;
}

static void expect(int status, const char *part, const char *script) {
    run_expect(status, part, IN_SCRATCH "%s", script);
}

static void every_submission_gets_a_row_and_a_page_of_its_own(void **state) {
    (void)state;
    expect(0, "5 submissions: 2 ok, 1 all_forfeited, 1 build_failed, 1 not_recognised.",
           "submit '=cmd' plain && submit 'Zoë <b>' plain && submit crasher crash && "
           "submit broken plain && rm class/broken/play && mkdir class/empty && "
           "cp -R class before && mark 2>warnings");
    expect(0, "1\n", "diff -r class before && grep -c 'with your rights' warnings");
    expect(0, "['=cmd][Zoë <b>][broken][crasher][empty]", "column submission");
    expect(0, "[ok][ok][build_failed][all_forfeited][not_recognised]", "column status");
    expect(0, "[4][4][][4][]\n[0][0][][4][]\n", "column games && column forfeits_disconnect");
    expect(0, "[][0.0000][]\n", "column 'score_as_o vs random'");
    expect(0, "[fine][fine][][loses_games][]", "column check");
    expect(0, "No rule to make target", "cat marks/feedback/broken.html");
    expect(0, "\\x1b[2Jsomething broke", "grep '<pre' marks/feedback/crasher.html");
    expect(0, "Zo%C3%AB%20%3Cb%3E.html\"><bdi class=\"name\">Zoë &#60;b&#62;",
           "cat marks/index.html");
    expect(0, "", "! grep -e Zo -e crasher -e broken marks/feedback/=cmd.*");
    expect(0, "Zoë <b>", "\"$SERVT\" match --entrants marks/entrants.txt --openings ../two.txt");
}

/* The same program must get the same games, whatever its name and its place in the class. */
static void everyone_gets_the_same_games_and_their_own_score(void **state) {
    (void)state;
    expect(0, "2 ok", "submit ann plain && submit random plain && mark --against minimax:2");
    expect(0, "",
           "cd marks/feedback && cut -d, -f1,5-8 ann.csv >../ann && "
           "cut -d, -f1,5-8 random.csv | cmp - ../ann");
    expect(0, "",
           "won() { n=$(grep -c \",$1,\" marks/feedback/ann.csv); "
           "awk \"BEGIN { printf \\\"[%.4f]\\\", $n / 2 }\"; } && "
           "x=$(won ann,random,x) && o=$(won random,ann,o) && "
           "test \"$(column 'score_as_x vs random')\" = \"$x$x\" && "
           "test \"$(column 'score_as_o vs random')\" = \"$o$o\"");
    expect(0, "[8][8]", "column games");
}

static void only_what_is_new_is_played(void **state) {
    (void)state;
    expect(0, "2 ok", "submit ann plain && submit bo plain && mark && games marks >first");
    expect(0, "\n0 starts", "touch class/ann/* && mark && starts");
    expect(0, "\n8 starts", "mark --against minimax:1 && starts");
    expect(0, "\n8 starts", "mark --rounds 2 && starts");
    expect(0, "\n0 starts", "mark && games marks | cmp - first && starts");
    expect(0, "[ok][ok][ok]", "submit al plain && mark && column status");
    expect(0, "[ok][ok][all_forfeited]",
           "cp marks/feedback/ann.csv ann.csv && submit bo dead && mark && "
           "cmp marks/feedback/ann.csv ann.csv && column status");
    expect(0, "\n5 starts", "mark --retry && starts"); /* bo's check and games */
}

static void a_killed_run_goes_on(void **state) {
    (void)state;
    expect(0, "2 ok", "submit ann plain && submit bo plain && mark --against a=random --out whole");
    /* At its sixth start, this opponent signals the process that is named in a file. */
    files_write("killer",
                "echo >>count; [ $(wc -l <count) != 6 ] || kill -$(cat signal) $(cat pid)\n"
                "exec \"$AGENT\" --player minimax -d 1 \"$@\"\n");
    static const char RUN[] =
        "echo $$ >pid && : >count && rm -rf marks && exec \"$SERVT\" mark " OPTIONS
        "--against 'k=sh ../killer'";
    static const int SIGNALS[] = {SIGKILL, SIGINT};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        run_expect(128 + SIGNALS[i], "", IN_SCRATCH "echo %d >signal && %s", SIGNALS[i], RUN);
        if (SIGNALS[i] == SIGINT) {
            expect(0, "[ok][unfinished]\n[8][]\n", "column status && column games");
        }
        expect(0, "\n3 starts\n[8][8]",
               "mark --against 'k=sh ../killer' && starts && column games");
        expect(0, "", "games whole | grep random >a && games marks | grep random | cmp - a");
    }
}

static void shards_share_a_folder(void **state) {
    (void)state;
    expect(0, "3 ok", "for name in a b c; do submit $name plain; done; mark --jobs 3 --out whole");
    expect(0, "[unfinished][ok][unfinished]", "mark --shard 2/3 && column status");
    expect(0, "[ok][ok][ok]", "{ mark --shard 1/3 & mark --shard 3/3; wait; } && column status");
    expect(0, "", "games whole >a && games marks | cmp - a");
}

static void a_broken_opponent_costs_and_gives_nothing(void **state) {
    (void)state;
    expect(1, "the opponent 'bad' forfeited a game",
           "submit ann plain && echo dead >habit && "
           "echo 'exec \"$QUIRKY\" $(cat habit) \"$@\"' >bad && mark --against 'bad=sh bad'");
    expect(0, "[unfinished]\n[]\n[]\n", "column status && column score && column 'score vs bad'");
    expect(0, "\n4 starts\n[ok]\n[8]",
           "echo plain >habit && mark --against 'bad=sh bad' && starts && column status && "
           "column games");
}

static void a_missing_tool_is_not_the_students_fault(void **state) {
    (void)state;
    expect(0, "[missing_tool]",
           "submit ann plain && mkdir bin && ln -s /bin/sh bin && "
           "{ mark --wrap \"env PATH=$PWD/bin\"; test $? = 1; } && column status");
    expect(0, "make is not installed", "cat marks/marks.csv");
    expect(0, "numpy is not installed",
           "mkdir class/bo && echo 'import numpy as np' >class/bo/agent.py && "
           "ln -s /usr/bin/false bin/python3 && mark --wrap \"env PATH=$PWD/bin\"; rm -r class/bo");
    expect(0, "1 ok",
           "for tool in make cp chmod; do ln -s \"$(command -v $tool)\" bin; done && "
           "mark --wrap \"env PATH=$PWD/bin\"");
}

static void the_wrapper_is_the_teachers_and_runs_everything(void **state) {
    (void)state;
    files_write("case/box",
                "#!/bin/sh\necho \"${SERVT_BUILDING:+build }$1\" >>\"$SCRATCH/case/boxed\"\n"
                "exec \"$@\"\n");
    expect(
        0, "./agent\nbuild sh\n0\n",
        "submit ann plain && echo 'exit 1' >class/ann/box && chmod +x box && "
        "mark --wrap ./box 2>warnings >/dev/null && sort -u boxed && wc -c <warnings | tr -d ' '");
    expect(1, "--wrap does not run the command that follows it", "mark --wrap true");
}

static void a_build_is_bounded(void **state) {
    (void)state;
    expect(0, "endless: build_failed: the build did not end within 0.2 s",
           "mkdir -p class/endless && printf 'agent:\\n\\tyes\\n' >class/endless/Makefile && "
           "mark --build-timeout 0.2 && test $(cat marks/work/*/*/build.log | wc -c) -lt 70000");
    expect(0, "endless: too_large: its build wrote more than 4 MB",
           "printf 'agent:\\n\\thead -c 5000000 /dev/zero >agent\\n' >class/endless/Makefile && "
           "mark --max-size 1");
}

static void nothing_of_the_teachers_is_lost(void **state) {
    (void)state;
    expect(1, "among the submissions", "mkdir -p class/ann && mark --out class/new/marks");
    expect(1, "among the submissions", "mkdir o && ln -s ../class o/work && mark --out o");
    expect(1, "marks.csv would be replaced", "echo mine >marks.csv && mark --out .");
    expect(1, "opponent './nobody'", "mark --against ./nobody");
    expect(0, "formula",
           "mark && echo formula >>marks/marks.csv && mark && mark && cat marks/marks-edited-1.csv "
           "&& test ! -e marks/marks-edited-2.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_submission_gets_a_row_and_a_page_of_its_own, start_case),
        cmocka_unit_test_setup(everyone_gets_the_same_games_and_their_own_score, start_case),
        cmocka_unit_test_setup(only_what_is_new_is_played, start_case),
        cmocka_unit_test_setup(a_killed_run_goes_on, start_case),
        cmocka_unit_test_setup(shards_share_a_folder, start_case),
        cmocka_unit_test_setup(a_broken_opponent_costs_and_gives_nothing, start_case),
        cmocka_unit_test_setup(a_missing_tool_is_not_the_students_fault, start_case),
        cmocka_unit_test_setup(the_wrapper_is_the_teachers_and_runs_everything, start_case),
        cmocka_unit_test_setup(a_build_is_bounded, start_case),
        cmocka_unit_test_setup(nothing_of_the_teachers_is_lost, start_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
