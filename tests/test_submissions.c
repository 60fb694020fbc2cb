/* How `servt mark` recognises a submission, what it copies, and its file of overrides. */
#include "servt/mark/folder.h"
#include "servt/mark/snapshot.h"
#include "servt/mark/submissions.h"
#include "servt/mark/wrap.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static char root[PATH_MAX];
static Recipe recipe;
static Error error;

/* Makes the submission class/ann with a shell script, in which `add FILE...` makes empty files. */
static void submit(const char *script) {
    run_expect(0, "",
               "cd \"$SCRATCH\" && rm -rf class copy && mkdir -p class/ann && cd class/ann && "
               "add() { for f; do mkdir -p \"$(dirname \"$f\")\"; : >\"$f\"; done; } && %s",
               script);
    char path[PATH_MAX];
    assert_non_null(realpath(path_format(path, "%s/class/ann", run_scratch()), root));
}

static void each_layout_is_recognised(void **state) {
    (void)state;
    static const struct {
        const char *files, *folder, *language, *command, *build;
    } CASES[] = {
        {"add AGENT.PY notes.txt", "", "python", "python3 AGENT.PY", ""},
        {"add __MACOSX/agent.py .git/agent.c z5/ass3/src/agent.py z5/ass3/old/agent.py",
         "/z5/ass3/src", "python", "python3 agent.py", ""},
        {"add tool.c Src/agent.py", "/Src", "python", "python3 agent.py", ""},
        {"add agent.py src/agent.c", "", "python", "python3 agent.py", ""},
        {"add v3.py && ln -s v3.py agent.py", "", "python", "python3 agent.py", ""},
        {"add agent.py && echo 'agent: agent.o' >Makefile", "", "python", "python3 agent.py", ""},
        {"add agent.c && echo 'agent: agent.o' >MAKEFILE", "", "make", "./agent", "-f MAKEFILE;"},
        {"add src/a.c && echo 'TARGET = agent' >makefile", "", "make", "./agent", "-f makefile;"},
        {"add Agent.java && echo 'agent: Agent.class' >Makefile", "", "make", "./agent", "make"},
        {"add Agent.C servt.c 'my game.c' && echo 'ttt: agent.c' >Makefile", "", "c", "./agent",
         "-o agent -x c Agent.C -x c 'my game.c' -lm"},
        {"add main.cpp util.c", "", "c++", "./agent", "-x c++ main.cpp -x c util.c"},
        {"add src/Agent.java && printf 'run:\\n\\tjava Agent' >Makefile", "/src", "java",
         "java -cp . Agent", "Agent.java"},
        {"echo 'public class Agent {' >agent.java", "", "java", "java -cp . Agent",
         "mv agent.java Agent.java"},
        {"printf 'package au.ttt;\\r\\nclass agent {' >agent.java", "", "java",
         "java -cp . au.ttt.agent", "javac"},
        {"add Agent.pl Agent.wrap", "", "prolog", "swipl -q -- {port} {port} < Agent.wrap",
         "cp Agent.pl"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        submit(CASES[i].files);
        assert_int_equal(recipe_find(&recipe, root, &(Override){0}, &error), RECIPE_FOUND);
        assert_string_equal(recipe.folder + strlen(root), CASES[i].folder);
        assert_string_equal(recipe.language, CASES[i].language);
        assert_string_equal(recipe.command, CASES[i].command);
        assert_contains(recipe.build, CASES[i].build);
    }
}

static void nothing_is_guessed(void **state) {
    (void)state;
    static const struct {
        const char *files;
        RecipeStatus status;
        const char *reason;
    } CASES[] = {
        {"add .DS_Store && mkdir src", RECIPE_NONE, "the folder is empty"},
        {"add agent.pl hw.zip", RECIPE_NONE, "only agent.pl, hw.zip"},
        {"add ../agent.py && ln -s ../agent.py .", RECIPE_NONE, "agent.py (a link, not followed)"},
        {"add ../bo/agent.py && ln -s ../bo src", RECIPE_NONE, "src (a link, not followed)"},
        {"add agent.c Agent.java agent.py", RECIPE_SEVERAL, "(c, java, python)"},
        {"add final/agent.py old/agent.py", RECIPE_SEVERAL, "in both final and old"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        submit(CASES[i].files);
        assert_int_equal(recipe_find(&recipe, root, &(Override){0}, &error), CASES[i].status);
        assert_contains(error.text, CASES[i].reason);
    }
}

static Snapshot take(const char *to, bool expected) {
    Snapshot snapshot = {.root = root, .max_bytes = 1 << 20};
    assert_int_equal(snapshot_take(&snapshot, root, to, &error), expected);
    return snapshot;
}

static void the_copy_holds_only_what_a_build_should_see(void **state) {
    (void)state;
    submit("add agent.c agent.o agent Old.class .git/HEAD lib/a.h ../secret && mkfifo pipe && "
           "printf 'a:\\r\\n' | tee Makefile >table.bin && ln -s ../secret out && ln -s / top && "
           "ln -s lib/a.h a.h && head -c 1048577 /dev/zero >film.mp4");
    char copy[PATH_MAX];
    Snapshot snapshot = take(path_format(copy, "%s/copy", run_scratch()), true);
    assert_int_equal(snapshot.left_out_count, 4);
    assert_string_equal(snapshot.left_out.text, "film.mp4 (too large)");
    run_expect(0, "[./Makefile ./a.h ./agent.c ./lib/a.h ./table.bin] a:\na:\r\n",
               "cd \"$SCRATCH/copy\" && printf '[%%s] ' \"$(find . ! -type d | LC_ALL=C sort | "
               "xargs)\" && test ! -L a.h && cat Makefile table.bin");
}

static void the_digest_goes_by_names_and_contents(void **state) {
    (void)state;
    submit("echo 1 >agent.py");
    uint64_t digest = take(NULL, true).digest;
    submit("echo 1 >agent.py && touch -t 200001010000 agent.py && add __pycache__/a .DS_Store");
    assert_int_equal(take(NULL, true).digest, digest);
    submit("echo 2 >agent.py");
    assert_int_not_equal(take(NULL, true).digest, digest);
    submit("echo 1 >Agent.py");
    assert_int_not_equal(take(NULL, true).digest, digest);
}

static void a_submission_has_limits(void **state) {
    (void)state;
    submit("head -c 600000 /dev/zero | tee a >b");
    assert_true(take(NULL, false).too_large);
    assert_string_equal(error.text, "it holds more than 1 MB");
    submit("mkdir -p $(seq 21 | tr '\\n' /)");
    assert_true(take(NULL, false).too_large);
    submit("mkdir -p $(printf '%0200d/' 1 2 3)");
    assert_true(take(NULL, false).too_large);
    submit("seq 5001 | xargs touch");
    assert_true(take(NULL, false).too_large);
}

static bool read_overrides(Submissions *submissions, const char *text) {
    char folder[PATH_MAX];
    assert_true(submissions_find(submissions, path_format(folder, "%s/..", root), &error));
    return submissions_read_overrides(submissions, files_write("overrides.txt", text), &error);
}

static void overrides_say_what_is_not_clear(void **state) {
    (void)state;
    submit("add v2/agent.c v2/agent.py v1/agent.py '../Zoë [late]/agent.c' ../bo/Bot.java");
    Submissions all;
    assert_true(read_overrides(&all,
                               "\xef\xbb\xbf# Week 3\r\n[class/ann/v2/] Python  # asked\r\n\r\n"
                               "[ bo ] java\u00a0Bot\r\n[bo] Build: javac Bot.java\r\n"
                               "[Zoë [late]] ./agent -d 3"));
    assert_int_equal(recipe_find(&recipe, root, &all.list[1].override, &error), RECIPE_FOUND);
    assert_string_equal(recipe.folder + strlen(root), "/v2");
    assert_string_equal(recipe.command, "python3 agent.py");
    assert_string_equal(all.list[2].override.command, "java Bot");
    assert_string_equal(all.list[2].override.build, "javac Bot.java");

    char other[PATH_MAX];
    path_format(other, "%s/%s", all.folder, all.list[0].name);
    assert_int_equal(recipe_find(&recipe, other, &all.list[0].override, &error), RECIPE_FOUND);
    assert_string_equal(recipe.command, "./agent -d 3");
    assert_contains(recipe.build, "-x c agent.c");
    assert_contains(all.list[0].label, "Zoë _late_-");
    submissions_free(&all);
}

static void a_bad_override_is_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"ann python", "line 1: a line starts with a submission's name in brackets"},
        {"[Ann] python", "no submission is named 'Ann'"},
        {"[ann/v9] python", "there is no folder 'v9' in 'ann'"},
        {"[ann/..] python", "there is no folder '..' in 'ann'"},
        {"[ann] ./a\n[ann] ./b", "line 2: this submission already has the command './a'"},
        {"[ann] make && ./a", "only the first of several commands would run"},
        {"[ann] build:", "a command must follow"},
    };
    submit("add agent.py");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Submissions all;
        assert_false(read_overrides(&all, CASES[i][0]));
        assert_contains(error.text, CASES[i][1]);
        submissions_free(&all);
    }
}

static void expect_text(char *text, const char *expected) {
    assert_string_equal(text, expected);
    free(text);
}

static void no_part_of_a_command_escapes_the_wrapper(void **state) {
    (void)state;
    expect_text(wrap_agent("", "a < b"), "a < b");
    expect_text(wrap_agent("box", "python3 agent.py"), "box python3 agent.py");
    expect_text(wrap_agent("box", "a {port} < b"), "box sh -c 'exec a {port} < b'");
    expect_text(wrap_agent("box", "a $(b)"), "box sh -c 'exec a $(b) -p {port}'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layout_is_recognised),
        cmocka_unit_test(nothing_is_guessed),
        cmocka_unit_test(the_copy_holds_only_what_a_build_should_see),
        cmocka_unit_test(the_digest_goes_by_names_and_contents),
        cmocka_unit_test(a_submission_has_limits),
        cmocka_unit_test(overrides_say_what_is_not_clear),
        cmocka_unit_test(a_bad_override_is_named),
        cmocka_unit_test(no_part_of_a_command_escapes_the_wrapper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
