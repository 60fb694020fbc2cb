/* `servt mark` as a teacher runs it. */
#include "support/class.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void every_submission_gets_a_row_and_a_page_of_its_own(void **state) {
    (void)state;
    class_expect(0, "5 submissions: 2 ok, 1 all_forfeited, 1 build_failed, 1 not_recognised.",
                 "submit '=cmd' plain && submit 'Zoë <b>' plain && submit crasher crash && "
                 "submit broken plain && rm class/broken/play && mkdir class/empty && "
                 "cp -R class before && mark");
    class_expect(0, "", "diff -r class before");
    class_expect(0, "['=cmd][Zoë <b>][broken][crasher][empty]", "column submission");
    class_expect(0, "[ok][ok][build_failed][all_forfeited][not_recognised]", "column status");
    class_expect(0, "[4][4][][4][]\n[0][0][][4][]\n", "column games && column forfeits_disconnect");
    class_expect(0, "[][0.0000][]\n", "column 'score_as_o vs random'");
    class_expect(0, "[fine][fine][][loses_games][]", "column check");
    class_expect(0, "No rule to make target", "cat marks/feedback/broken.html");
    class_expect(0, "\\x1b[2Jsomething broke", "grep '<pre' marks/feedback/crasher.html");
    class_expect(0, "Zo%C3%AB%20%3Cb%3E.html\"><bdi class=\"name\">Zoë &#60;b&#62;",
                 "cat marks/index.html");
    class_expect(0, "", "! grep -e Zo -e crasher -e broken marks/feedback/=cmd.*");
    class_expect(0, "Zoë <b>",
                 "\"$SERVT\" match --entrants marks/entrants.txt --openings ../two.txt");
}

/* The same program must get the same games, whatever its name and its place in the class. */
static void everyone_gets_the_same_games_and_their_own_score(void **state) {
    (void)state;
    class_expect(0, "2 ok", "submit ann plain && submit random plain && mark --against minimax:2");
    class_expect(0, "",
                 "cd marks/feedback && cut -d, -f1,5-8 ann.csv >../ann && "
                 "cut -d, -f1,5-8 random.csv | cmp - ../ann");
    class_expect(0, "",
                 "won() { n=$(grep -c \",$1,\" marks/feedback/ann.csv); "
                 "awk \"BEGIN { printf \\\"[%.4f]\\\", $n / 2 }\"; } && "
                 "x=$(won ann,random,x) && o=$(won random,ann,o) && "
                 "test \"$(column 'score_as_x vs random')\" = \"$x$x\" && "
                 "test \"$(column 'score_as_o vs random')\" = \"$o$o\"");
    class_expect(0, "[8][8]", "column games");
}

static void only_what_is_new_is_played(void **state) {
    (void)state;
    class_expect(0, "2 ok", "submit ann plain && submit bo plain && mark && games marks >first");
    class_expect(0, "\n0 starts", "touch class/ann/* && mark && starts");
    class_expect(0, "\n8 starts", "mark --against minimax:1 && starts");
    class_expect(0, "\n8 starts", "mark --rounds 2 && starts");
    class_expect(0, "\n0 starts", "mark && games marks | cmp - first && starts");
    class_expect(0, "[ok][ok][ok]", "submit al plain && mark && column status");
    class_expect(0, "[ok][ok][all_forfeited]",
                 "cp marks/feedback/ann.csv ann.csv && submit bo dead && mark && "
                 "cmp marks/feedback/ann.csv ann.csv && column status");
    class_expect(0, "\n6 starts", "mark --retry && starts"); /* bo's trial, check and games */
}

static void a_killed_run_goes_on(void **state) {
    (void)state;
    class_expect(0, "2 ok",
                 "submit ann plain && submit bo plain && mark --against a=random --out whole");
    /* At its sixth start, this opponent signals the process that is named in a file. */
    files_write("killer",
                "echo >>count; [ $(wc -l <count) != 6 ] || kill -$(cat signal) $(cat pid)\n"
                "exec \"$AGENT\" --player minimax -d 1 \"$@\"\n");
    static const char RUN[] =
        "echo $$ >pid && : >count && rm -rf marks && exec \"$SERVT\" mark class " CLASS_OPTIONS
        "--against 'k=sh ../killer'";
    static const int SIGNALS[] = {SIGKILL, SIGINT};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        run_expect(128 + SIGNALS[i], "", CLASS_SHELL "echo %d >signal && %s", SIGNALS[i], RUN);
        if (SIGNALS[i] == SIGINT) {
            class_expect(0, "[ok][unfinished]\n[8][]\n", "column status && column games");
        }
        class_expect(0, "\n3 starts\n[8][8]",
                     "mark --against 'k=sh ../killer' && starts && column games");
        class_expect(0, "", "games whole | grep random >a && games marks | grep random | cmp - a");
    }
}

static void shards_share_a_folder(void **state) {
    (void)state;
    class_expect(0, "3 ok",
                 "for name in a b c; do submit $name plain; done; mark --jobs 3 --out whole");
    class_expect(0, "[unfinished][ok][unfinished]", "mark --shard 2/3 && column status");
    class_expect(0, "[ok][ok][ok]",
                 "{ mark --shard 1/3 & mark --shard 3/3; wait; } && column status");
    class_expect(0, "", "games whole >a && games marks | cmp - a");
}

static void a_broken_opponent_costs_and_gives_nothing(void **state) {
    (void)state;
    class_expect(1, "the opponent 'bad' forfeited a game",
                 "submit ann plain && echo dead >habit && "
                 "echo 'exec \"$QUIRKY\" $(cat habit) \"$@\"' >bad && mark --against 'bad=sh bad'");
    class_expect(0, "[unfinished]\n[]\n[]\n",
                 "column status && column score && column 'score vs bad'");
    class_expect(0, "\n4 starts\n[ok]\n[8]",
                 "echo plain >habit && mark --against 'bad=sh bad' && starts && column status && "
                 "column games");
}

static void a_missing_tool_is_not_the_students_fault(void **state) {
    (void)state;
    class_expect(0, "make is not installed",
                 "submit ann plain && mkdir bin && ln -s /bin/sh bin && "
                 "{ mark --wrap \"env PATH=$PWD/bin\"; test $? = 1; } && cat marks/marks.csv");
    class_expect(0, "1 ok",
                 "for tool in make cp chmod head; do ln -s \"$(command -v $tool)\" bin; done && "
                 "mark --wrap \"env PATH=$PWD/bin\"");
    /* A stub such as a Mac's javac, a library, and a module that is imported in some games. */
    class_expect(
        0, "[ok][missing_tool][missing_tool][missing_tool]\n[4][][][]",
        "printf '#!/bin/sh\\necho No Java runtime; exit 1' >../tools/javac && "
        "chmod +x ../tools/javac && echo 'class Agent { void main() {} }' | put bo/Agent.java && "
        "printf '#include <no/such.h>\\nint main(void) {}' | put cy/agent.c && "
        "script di/agent.py 'set -- \"$SCRATCH\"/case/marks/work/di/*/games*' && "
        "echo \"test -f \\\"\\$1\\\" && ! test -f \\\"\\$SCRATCH/installed\\\" && "
        "echo \\\"ModuleNotFoundError: No module named 'scipy'\\\" >&2 && exit 1\" "
        ">>class/di/agent.py && "
        "{ echo 'port=$2'; cat class/di/agent.py; echo 'exec \"$QUIRKY\" plain -p $port'; } >late "
        "&& "
        "put di/agent.py <late && { mark; test $? = 1; } && column status && column games");
    class_expect(0, "javac is not installed", "grep ^bo marks/marks.csv");
    class_expect(0, "the Python module scipy is not installed", "grep ^di marks/marks.csv");
    class_expect(0, "[ok][ok]",
                 "rm -r class/bo class/cy && : >../installed && mark && column status");
}

static void a_full_disk_does_not_fail_a_build(void **state) {
    (void)state;
    class_expect(
        0, "[unfinished]",
        "submit ann plain && printf '\\t@! cat \"$$SCRATCH/case/full\"\\n' >>class/ann/Makefile && "
        "printf '\\t@test ! -f \"$$SCRATCH/case/full\"\\n.DELETE_ON_ERROR:\\n' "
        ">>class/ann/Makefile && "
        "echo 'ld: No space left on device' >full && { mark; test $? = 1; } && column status");
    class_expect(0, "1 ok", "rm full && mark");
}

static void a_raised_limit_gives_another_chance(void **state) {
    (void)state;
    class_expect(
        0, "[all_forfeited][build_failed]",
        "submit ann slow-start && submit bo plain && "
        "printf 'agent:\\n\\tsleep 0.5; cp play agent\\n' | put bo/Makefile && "
        "head -n 1 ../two.txt >one.txt && rm class/ann/Makefile && mv class/ann/play "
        "class/ann/agent.py && "
        "mark --openings one.txt --connect-timeout 0.1 --build-timeout 0.2 && column status");
    class_expect(0, "[ok][ok]\n[fine][fine]",
                 "mark --openings one.txt && column status && column check");
}

static void nothing_outlives_a_game(void **state) {
    (void)state;
    class_expect(
        0, "[ok]\n[0]",
        "script ann/agent.py 'mkdir lock \"$TMPDIR/lock\" && exec \"$QUIRKY\" plain \"$@\"' && "
        "mark && column status && column forfeits_never_connected");
    class_expect(0, "Forfeits: none",
                 "\"$SERVT\" match --entrants marks/entrants.txt random --openings ../two.txt && "
                 "! find marks -name lock | grep .");
}

static void everyone_plays_a_changed_opponent_again(void **state) {
    (void)state;
    class_expect(0, "1 ok",
                 "submit ann plain && echo 'exec \"$QUIRKY\" plain \"$@\"' >own.sh && "
                 "mark --against 'own=sh own.sh'");
    class_expect(0, "\n0 starts", "touch own.sh && mark --against 'own=sh own.sh' && starts");
    class_expect(
        0, "'own' has changed, so everyone plays it again",
        "echo 'exec \"$AGENT\" --player alphabeta -d 4 \"$@\"' >own.sh && submit bo plain && "
        "mark --against 'own=sh own.sh' 2>&1");
    class_expect(0, "[0.0000][0.0000]", "column 'score vs own'");
}

static void the_wrapper_is_the_teachers_and_runs_everything(void **state) {
    (void)state;
    files_write("case/box",
                "#!/bin/sh\necho \"${SERVT_BUILDING:+build }$1\" >>\"$SCRATCH/case/boxed\"\n"
                "exec \"$@\"\n");
    class_expect(
        0, "./agent\nbuild sh\n0\n",
        "submit ann plain && echo 'exit 1' >class/ann/box && chmod +x box && "
        "mark --wrap ./box 2>warnings >/dev/null && sort -u boxed && wc -c <warnings | tr -d ' '");
    class_expect(1, "--wrap does not run the command that follows it", "mark --wrap true");
}

static void a_build_is_bounded(void **state) {
    (void)state;
    class_expect(
        0, "endless: build_failed: the build did not end within 0.2 s",
        "mkdir -p class/endless && printf 'agent:\\n\\tyes\\n' >class/endless/Makefile && "
        "mark --build-timeout 0.2 && test $(cat marks/work/*/*/build.log | wc -c) -lt 70000");
    class_expect(
        0, "endless: too_large: its build wrote more than 4 MB",
        "printf 'agent:\\n\\thead -c 5000000 /dev/zero >agent\\n' >class/endless/Makefile && "
        "mark --max-size 1");
}

static void nothing_of_the_teachers_is_lost(void **state) {
    (void)state;
    class_expect(1, "among the submissions", "mkdir -p class/ann && mark --out class/new/marks");
    class_expect(1, "among the submissions", "mkdir o && ln -s ../class o/work && mark --out o");
    class_expect(1, "marks.csv would be replaced", "echo mine >marks.csv && mark --out .");
    class_expect(1, "opponent './nobody'", "mark --against ./nobody");
    class_expect(
        0, "formula",
        "mark && echo formula >>marks/marks.csv && mark && mark && cat marks/marks-edited-1.csv "
        "&& test ! -e marks/marks-edited-2.csv");
}

static void a_folder_of_the_teachers_is_refused(void **state) {
    (void)state;
    class_expect(1, "course/feedback holds files that are not from",
                 "submit ann plain && mkdir -p course/feedback course/work && "
                 "echo mine >course/feedback/ann.html && mark --out course");
    class_expect(0, "mine", "cat course/feedback/ann.html");
}

static void a_marks_folder_holds_one_class(void **state) {
    (void)state;
    class_expect(
        0, "",
        "mkdir -p class/ann class/bo && echo : | put ann/agent.py && mark && cp -R marks before");
    class_expect(1, "marks holds the marks of another class",
                 "mkdir -p b/ann b/cy && CLASS=b mark");
    class_expect(1, "marks holds the marks of another class",
                 "mv b/cy b/bo && echo exit >b/ann/agent.py && CLASS=b mark");
    class_expect(0, "",
                 "diff -r before/feedback marks/feedback && cmp before/marks.csv marks/marks.csv");
    class_expect(0, "3 submissions", "mv class moved && mkdir moved/cy && CLASS=moved mark");
    class_expect(1, "2 of its 3 students",
                 "rm -r moved/bo moved/cy && mkdir moved/di && CLASS=moved mark");
}

static void a_class_with_the_same_path_and_names_is_another(void **state) {
    (void)state;
    class_expect(0, "3 submissions",
                 "for name in 1 2 3; do echo $name | put $name/a.txt; done; mark");
    class_expect(0, "3 submissions", "echo late | put 1/a.txt && echo late | put 2/a.txt && mark");
    class_expect(1, "3 of 3 students have other files",
                 "for name in 1 2 3; do echo other | put $name/a.txt; done; mark");
    class_expect(0, "3 submissions", "rm marks/work/.class && mark");
    class_expect(0, "3 submissions", "mv class moved && CLASS=moved mark --wrap env");
}

static void only_current_pages_are_in_feedback(void **state) {
    (void)state;
    class_expect(0, "",
                 "mkdir -p class/ann class/bo class/cy && mark && echo 'Well done' "
                 ">>marks/feedback/bo.html");
    class_expect(0, "[cy.html] Well done",
                 "rmdir class/bo && printf 'agent:\\n\\tno-such-compiler\\n' | put ann/Makefile && "
                 "{ mark; test $? = 1; } && echo \"[$(ls marks/feedback)]\" "
                 "\"$(tail -n 1 marks/feedback-edited/bo-1.html)\"");
}

/* Release 1.0 marked that class with stand-ins for the compilers and interpreters, so none of its
 * agents could play a game here. */
static void a_folder_of_the_first_release_opens_whole(void **state) {
    (void)state;
    run_expect(0, "", "tar -xzf tests/data/marks-v1.tar.gz -C \"$SCRATCH/case\"");
    files_write("case/again",
                "\"$SERVT\" mark class --no-sandbox --against 'own=sh opponent.sh' "
                "--openings openings.txt --overrides overrides.txt --budget 0 \"$@\"");
    class_expect(
        0, "7 submissions: 6 ok, 1 build_failed.",
        "cp -Rp marks untouched && column score >scores && column longest_move >>scores && "
        "cat marks/work/*/*/games* >games && sh again");
    class_expect(0, "",
                 "{ column score; column longest_move; } | cmp - scores && "
                 "cat marks/work/*/*/games* | cmp - games && test ! -e marks/feedback-edited");
    /* Its rows do not say which version of the opponent they are of. */
    class_expect(0, "'own' has changed",
                 "echo '# 2' >>opponent.sh && sh again --shard 5/7 2>&1; true");
    class_expect(
        0, "'own' has changed",
        "touch -t 209901010000 opponent.sh && sh again --shard 5/7 --out untouched 2>&1; true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_submission_gets_a_row_and_a_page_of_its_own, class_start),
        cmocka_unit_test_setup(everyone_gets_the_same_games_and_their_own_score, class_start),
        cmocka_unit_test_setup(only_what_is_new_is_played, class_start),
        cmocka_unit_test_setup(a_killed_run_goes_on, class_start),
        cmocka_unit_test_setup(shards_share_a_folder, class_start),
        cmocka_unit_test_setup(a_broken_opponent_costs_and_gives_nothing, class_start),
        cmocka_unit_test_setup(a_missing_tool_is_not_the_students_fault, class_start),
        cmocka_unit_test_setup(the_wrapper_is_the_teachers_and_runs_everything, class_start),
        cmocka_unit_test_setup(a_build_is_bounded, class_start),
        cmocka_unit_test_setup(nothing_of_the_teachers_is_lost, class_start),
        cmocka_unit_test_setup(a_full_disk_does_not_fail_a_build, class_start),
        cmocka_unit_test_setup(a_raised_limit_gives_another_chance, class_start),
        cmocka_unit_test_setup(nothing_outlives_a_game, class_start),
        cmocka_unit_test_setup(everyone_plays_a_changed_opponent_again, class_start),
        cmocka_unit_test_setup(a_folder_of_the_teachers_is_refused, class_start),
        cmocka_unit_test_setup(a_marks_folder_holds_one_class, class_start),
        cmocka_unit_test_setup(a_class_with_the_same_path_and_names_is_another, class_start),
        cmocka_unit_test_setup(only_current_pages_are_in_feedback, class_start),
        cmocka_unit_test_setup(a_folder_of_the_first_release_opens_whole, class_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
