/* What `servt mark` reads before it runs anything: the download, the overrides, and the files of a
 * submission. */
#include "servt/mark/folder.h"
#include "servt/mark/overrides.h"
#include "servt/mark/recipe.h"
#include "servt/mark/snapshot.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static char root[PATH_MAX];
static Error error;

/* Makes the submission class/ann with a shell script, in which `add FILE...` makes empty files. */
static void submit(const char *script) {
    run_expect(
        0, "",
        "cd \"$SCRATCH\" && rm -rf class copy staging && mkdir -p class/ann && cd class/ann && "
        "add() { for f; do mkdir -p \"$(dirname \"$f\")\"; : >\"$f\"; done; } && %s",
        script);
    char path[PATH_MAX];
    assert_non_null(realpath(path_format(path, "%s/class/ann", run_scratch()), root));
}

static void each_source_has_its_ways(void **state) {
    (void)state;
    static const struct {
        const char *files;
        int way;
        const char *folder, *command, *build;
    } CASES[] = {
        {"add AGENT.PY", 0, "", "python3 AGENT.PY", ""},
        {"add ./-x.py", 0, "", "python3 ./-x.py", ""},
        {"add 'a b/agent.py'", 1, "", "env 'PYTHONPATH=a b' python3 -m 'a b.agent'", ""},
        {"printf '#!/usr/bin/env python2.7\\r\\n' >agent.py", 0, "", "python2 agent.py", ""},
        {"echo '#!/usr/bin/python' >agent.py", 1, "", "python2 agent.py", ""},
        {"echo 'agent: agent.o' >MAKEFILE", 0, "", "./agent", "-f MAKEFILE;"},
        {"add Agent.C servt.c looktable.c 'my game.c' && echo 'int main() {}' >tool.c", 0, "",
         "./agent", "-o agent -x c Agent.C -x c looktable.c -x c 'my game.c' -lm"},
        {"add main.cpp util.c", 0, "", "./agent", "-x c++ main.cpp -x c util.c"},
        {"printf '/*\\nThe class agent\\n*/ public class Agent {' >agent.java", 0, "",
         "java -cp . Agent", "mv agent.java Agent.java"},
        {"echo 'class Node {} public class Bot {' >'Bot (1).java'", 0, "", "java -cp . Bot",
         "mv 'Bot (1).java' Bot.java"},
        {"printf 'package au.ttt;\\r\\nclass agent {' >agent.java", 0, "",
         "java -cp . au.ttt.agent", "./*.java"},
        {"add src/b/B.java src/a/A.java && echo 'package a; class A {' >src/a/A.java", 0, "/src",
         "java -cp . a.A", "-sourcepath . a/A.java"},
        {"add src/a/A.java && echo 'package a; class A {' >src/a/A.java", 1, "/src",
         "java -cp . a.A", "-sourcepath . a/A.java"},
        {"add Agent.pl Agent.wrap", 0, "", "swipl -q -- {port} {port} < Agent.wrap", "cp Agent.pl"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        submit(CASES[i].files);
        Survey survey;
        static Recipe recipe;
        survey_take(&survey, root, run_scratch(), 1 << 20);
        assert_true(survey.count > 0);
        assert_true(recipe_write(&recipe, &survey, &survey.sources[0], CASES[i].way));
        assert_string_equal(recipe.folder + strlen(root), CASES[i].folder);
        assert_string_equal(recipe.command, CASES[i].command);
        assert_contains(recipe.build, CASES[i].build);
        survey_free(&survey);
    }
}

static void no_link_is_followed_and_no_package_is_a_source(void **state) {
    (void)state;
    submit("add ../bo/agent.py __MACOSX/agent.py .git/agent.c env/pyvenv.cfg env/lib/a.py && "
           "ln -s ../bo src && ln -s ../bo/agent.py .");
    Survey survey;
    survey_take(&survey, root, run_scratch(), 1 << 20);
    assert_int_equal(survey.count, 0);
    assert_string_equal(survey.some_files.text,
                        "agent.py (a link, not followed), pyvenv.cfg, src (a link, not followed)");
    survey_free(&survey);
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

/* `folder` is relative to class/ann. */
static void find(Submissions *submissions, const char *folder) {
    char path[PATH_MAX];
    *submissions = (Submissions){0};
    assert_non_null(realpath(path_format(path, "%s/%s", root, folder), submissions->download));
    assert_true(
        submissions_find(submissions, path_format(path, "%s/staging", run_scratch()), "", &error));
}

static void each_download_gives_its_students(void **state) {
    (void)state;
    static const struct {
        const char *files, *folder, *students;
    } CASES[] = {
        {"add 'Ann Lee_41_assignsubmission_file_/a.c' 'Ann Lee_41_assignsubmission_onlinetext_/t' "
         "'Ann Lee_42_assignsubmission_file/b.c'",
         ".", "Ann Lee|41|a.c;Ann Lee|42|b.c;"},
        {"add 'Bo_7_assignsubmission_file_a_1.c' 'Bo_7_assignsubmission_file_b.c'", ".",
         "Bo|7|a_1.c b.c;"},
        {"add wubo_LATE_32_71_agent-1.py wubo_LATE_32_72_Makefile-12 li_zoe_33_73_net_2_3_a.py "
         "al_34_74_a.c al_34_75_a-1.c ed_35_text.html notes.txt",
         ".",
         "al|34|a-1.c a.c;ed|35|text.html;li_zoe|33|net_2_3_a.py;wubo late|32|Makefile agent.py;"},
        {"add LATE_anon_x7Yq2_71_agent.py", ".", "anon_x7Yq2 late|anon_x7Yq2|agent.py;"},
        {"add 5550001/submission.tar z5550002.tar.gz bo/a.c bo.zip", ".",
         "5550001|5550001|submission.tar;bo||a.c;z5550002|z5550002|z5550002.tar.gz;"},
        {"add hw-3-submissions/hw-3-ann-lee/a.c", "hw-3-submissions", "ann-lee|ann-lee|a.c;"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        submit(CASES[i].files);
        Submissions all;
        find(&all, CASES[i].folder);
        char text[1024];
        FILE *out = fmemopen(text, sizeof text, "w");
        for (const Submission *one = all.list; one < all.list + all.count; one++) {
            Listing files;
            assert_true(folder_list(one->folder, &files, &error));
            fprintf(out, "%s%s|%s|", one->title, one->late ? " late" : "", one->id);
            for (int k = 0; k < files.count; k++) {
                fprintf(out, "%s%c", files.entries[k]->d_name, k + 1 < files.count ? ' ' : ';');
            }
            listing_free(&files);
        }
        fclose(out);
        assert_string_equal(text, CASES[i].students);
        submissions_free(&all);
    }
}

static bool read_overrides(Submissions *submissions, const char *text) {
    find(submissions, "..");
    return overrides_read(submissions, files_write("overrides.txt", text), &error);
}

static void overrides_are_read_as_people_write_them(void **state) {
    (void)state;
    submit("add a '../Zoe\u0308 [late]/a' ../bo/a ../Émile_77_assignsubmission_file_/a");
    Submissions all;
    assert_true(read_overrides(&all,
                               "\xef\xbb\xbf# Week 3\r\n[class/ann/v2/] Python  # asked\r\n\r\n"
                               "[ bo ] java\u00a0Bot\r\n[bo] Build: javac Bot.java\r\n"
                               "[Zoë [late]] ./agent -d 3\r\n[E\u0301mile/a [1].c]\r\n[77] c"));
    assert_string_equal(all.list[0].override.command, "./agent -d 3");
    assert_contains(all.list[0].label, " _late_-");
    assert_string_equal(all.list[1].override.place, "v2");
    assert_string_equal(all.list[1].override.language, "Python");
    assert_string_equal(all.list[2].override.command, "java Bot");
    assert_string_equal(all.list[2].override.build, "javac Bot.java");
    assert_string_equal(all.list[3].override.place, "a [1].c");
    assert_string_equal(all.list[3].override.language, "c");
    submissions_free(&all);
}

static void a_bad_override_is_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"ann python", "line 1: a line starts with a submission's name in brackets"},
        {"[Ann] python", "no submission is named 'Ann'"},
        {"[Bo] python", "several submissions are named 'Bo'"},
        {"[ann] ./a\n[ann] ./b", "line 2: this submission already has the command './a'"},
        {"[ann/a.c]\n[ann/b.c]", "already has the file or folder 'a.c'"},
        {"[ann] make && ./a", "only the first of several commands would run"},
        {"[ann] build:", "a command must follow"},
    };
    submit("add a ../Bo_1_assignsubmission_file_/a ../Bo_2_assignsubmission_file_/a");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Submissions all;
        assert_false(read_overrides(&all, CASES[i][0]));
        assert_contains(error.text, CASES[i][1]);
        submissions_free(&all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_source_has_its_ways),
        cmocka_unit_test(no_link_is_followed_and_no_package_is_a_source),
        cmocka_unit_test(the_copy_holds_only_what_a_build_should_see),
        cmocka_unit_test(the_digest_goes_by_names_and_contents),
        cmocka_unit_test(a_submission_has_limits),
        cmocka_unit_test(each_download_gives_its_students),
        cmocka_unit_test(overrides_are_read_as_people_write_them),
        cmocka_unit_test(a_bad_override_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
