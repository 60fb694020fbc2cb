/* A program is known by its contents, and a match never mixes two versions of one. */
#include "servt/process/program.h"
#include "support/files.h"
#include "support/run.h"

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static const char FOLDER[] =
    "mkdir -p p/search p/class/ann p/bin/ttt p/bot common; cd p\n"
    "echo 'import helper, search.deep; open(\"book.txt\", \"a.log\"); path += [\"../common\"]' "
    ">agent.py\n"
    "echo 'import tables, shared' >helper.py\n"
    "touch tables.py plot.py help.py notes.txt book.txt a.log net.bin search/__init__.py "
    "search/deep.py agent.c \\\n"
    "    class/ann/agent.py weights input log Agent.java 'my agent.py' bot/__main__.py \\\n"
    "    ../common/shared.py bin/ttt/Board.class bin/ttt/Old.class libengine.so\n"
    "printf '\\177ELF\\0agent.c\\0helper\\0net.bin\\0see notes.txt now\\0libengine.so' >agent; cp "
    "agent other\n"
    "printf '\\0Agent.java\\0Lttt/Board;' >bin/ttt/Agent.class\n"
    "printf '#!/bin/sh\\nexec ./agent # not the other' >run; chmod +x agent other run\n";

static Program *read_program(const char *command) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/p", run_scratch());
    Program *program = program_read(command, folder, NULL);
    assert_non_null(program);
    return program;
}

static bool is_changed_by(const char *command, const char *change) {
    char before[PROGRAM_FINGERPRINT_TEXT];
    Program *program = read_program(command);
    assert_true(program_fingerprint(program, before, NULL));
    program_free(program);
    run_expect(0, "", "cd \"$SCRATCH/p\" && %s", change);
    program = read_program(command);
    bool changed = !program_matches(program, before);
    program_free(program);
    return changed;
}

static void expect_edits(const char *command, const char *const files[], bool change) {
    for (; *files != NULL; files++) {
        char edit[100];
        snprintf(edit, sizeof edit, "echo >>'%s'", *files);
        if (is_changed_by(command, edit) != change) {
            fail_msg("%s %s `%s`", *files, change ? "is not part of" : "is part of", command);
        }
    }
}

static void a_program_is_what_it_runs_and_loads(void **state) {
    (void)state;
    static const struct {
        const char *command, *parts[8], *others[7];
    } CASES[] = {
        {"python3 agent.py",
         {"agent.py", "helper.py", "tables.py", "search/deep.py", "search/__init__.py",
          "../common/shared.py", "book.txt"},
         {"plot.py", "help.py", "notes.txt", "a.log", "agent", "class/ann/agent.py"}},
        {"./agent -d 3",
         {"agent", "libengine.so", "net.bin"},
         {"notes.txt", "agent.c", "agent.py", "helper.py", "other"}},
        {"box --show ./other --show ../common ./agent", {"agent"}, {"other"}},
        {"./run", {"run", "agent"}, {"other"}},
        {"java -cp bin ttt.Agent",
         {"bin/ttt/Agent.class", "bin/ttt/Board.class"},
         {"bin/ttt/Old.class", "Agent.java"}},
        {"python3 -m bot", {"bot/__main__.py"}, {"agent.py"}},
        {"sh -c 'cd search && python3 deep.py {port}'", {"search/deep.py"}, {"agent.py"}},
        {"env A=1 python3 'my agent.py' --net=weights {port} <input 2>>log # plot.py",
         {"my agent.py", "weights", "input"},
         {"log", "plot.py"}},
    };
    run_expect(0, "", "cd \"$SCRATCH\" && %s", FOLDER);
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        expect_edits(CASES[i].command, CASES[i].parts, true);
        expect_edits(CASES[i].command, CASES[i].others, false);
    }
    assert_false(is_changed_by("python3 agent.py",
                               "touch *.py && cp -R . ../q && rm -r ../p && mv ../q ../p"));
    assert_true(is_changed_by("python3 agent.py",
                              "cp -p helper.py was && echo >>helper.py && touch -r was helper.py"));
}

#define MATCH                                                                                      \
    "cd \"$SCRATCH\" && \"$SERVT\" match mine='sh mine.sh trace {port} | tee -a said' random "     \
    "--openings 55 --jobs 1 "

static void write_agent(void) {
    files_write("55", "55\n");
    files_write("part.sh", "");
    files_write("mine.sh",
                ". ./part.sh; echo $$ | tee -a $1 own.txt; exec \"$QUIRKY\" plain -p $2");
}

static void a_match_refuses_another_version_and_says_what_to_type(void **state) {
    (void)state;
    write_agent();
    run_expect(0, "2 games", MATCH "--out 'my games.csv'");
    run_expect(0, "4 games", MATCH "--out 'my games.csv' --rounds 2");
    run_expect(0, "6 games", MATCH "--out 'my games.csv' --rounds 3 && cp 'my games.csv' kept");
    files_write("part.sh", "# better\n");
    run_expect(1, "'mine' has changed", MATCH "--out 'my games.csv' --rounds 3");
    run_expect(1, "give --out 'my games-2.csv'", MATCH "--out 'my games.csv' --rounds 4");
    run_expect(0, "", "cd \"$SCRATCH\" && cmp kept 'my games.csv'");
    files_write("part.sh", "");
    run_expect(0, "8 games", MATCH "--out 'my games.csv' --rounds 4");
}

static void a_log_that_is_seldom_written_is_no_change(void **state) {
    (void)state;
    write_agent();
    files_write("crashes.txt", "an old one\n");
    files_write("part.sh", "mkdir first || mkdir second || ! mkdir third || echo >>crashes.txt\n");
    run_expect(0, "4 games", MATCH "--out seldom.csv --rounds 2");
    run_expect(0, "6 games",
               "echo >>\"$SCRATCH/crashes.txt\" && " MATCH "--out seldom.csv --rounds 3");
    run_expect(0, "6 games",
               "\"$SERVT\" report \"$SCRATCH/seldom.csv\" 2>&1 | tee \"$SCRATCH/report\"");
    run_expect(1, "", "grep version \"$SCRATCH/report\"");
    files_write("part.sh", "# better\n");
    run_expect(1, "'mine' has changed", MATCH "--out seldom.csv --rounds 4");
}

static void a_change_during_a_match_stops_it(void **state) {
    (void)state;
    write_agent();
    files_write("part.sh", "! mkdir one || exec \"$QUIRKY\" plain -p $2; echo >>part.sh\n");
    run_expect(1, "part.sh has changed", MATCH "--out live.csv --rounds 3");
    run_expect(0, "1 game", "\"$SERVT\" report \"$SCRATCH/live.csv\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_is_what_it_runs_and_loads),
        cmocka_unit_test(a_match_refuses_another_version_and_says_what_to_type),
        cmocka_unit_test(a_log_that_is_seldom_written_is_no_change),
        cmocka_unit_test(a_change_during_a_match_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
