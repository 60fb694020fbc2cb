/* How `servt mark` finds the student's own agent among the programs of a submission. */
#include "common/base/random.h"
#include "common/game/nineboard.h"
#include "servt/mark/trial.h"
#include "support/class.h"
#include "support/files.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

enum { FIRST_CELL = -1 };

/* At random, but with `care` it takes a win if there is one, that many times in 100. */
static Move pick(const GameState *state, int care, Random *random) {
    Move moves[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(state, moves);
    for (int i = random_below(random, 100) < care ? 0 : count; i < count; i++) {
        GameState next = *state;
        NINEBOARD.play(&next, moves[i]);
        if (next.outcome == outcome_win_for(state->side)) {
            return moves[i];
        }
    }
    return moves[care == FIRST_CELL ? 0 : random_below(random, count)];
}

static Manner simulate_trial(int care, double seconds, double cpu, Random *random) {
    static double times[POSITION_MAX_MOVES];
    static Position position;
    Evidence evidence = {0};
    while (trial_verdict(&evidence) == MANNER_UNTRIED) {
        Side side = evidence.games % 2;
        position_start(&position, &NINEBOARD);
        while (position.state.outcome == OUTCOME_NONE) {
            times[position.length] = seconds;
            position_play(&position,
                          pick(&position.state, position.state.side == side ? care : 0, random));
        }
        ResultRow row = {.position = &position,
                         .outcome = position.state.outcome,
                         .opening_length = NINEBOARD.dealt_moves,
                         .time_count = position.length - NINEBOARD.dealt_moves,
                         .seconds = times,
                         .cpu_seconds = {cpu, cpu}};
        trial_add_game(&evidence, &row, side);
    }
    return trial_verdict(&evidence);
}

static int count_real(int trials, int care, double seconds, double cpu) {
    Random random = {1};
    int real = 0;
    for (int i = 0; i < trials; i++) {
        real += simulate_trial(care, seconds, cpu, &random) == MANNER_REAL;
    }
    return real;
}

static void a_trial_seldom_errs(void **state) {
    (void)state;
    assert_in_range(count_real(2000, 0, 0.04, 0), 0, 2);
    assert_int_equal(count_real(200, 100, 0, 0), 200);
    assert_in_range(count_real(200, 80, 0, 0), 198, 200);
    assert_int_equal(count_real(200, 0, 0.5, 0), 200);
    assert_int_equal(count_real(200, 0, 0.5, 10), 200);
    assert_in_range(count_real(200, 0, 0.5, 0.2), 0, 1);
    assert_int_equal(count_real(200, FIRST_CELL, 0, 0), 0);
}

static void the_one_real_agent_is_marked_wherever_it_lies(void **state) {
    (void)state;
    class_expect(
        0, "ann: ok: passed over: src/agent.py (a starter)\n",
        "starter ann/src/agent.py && real 'ann/AI/agent (1).py' && "
        "script ann/AI/network.py 'exit 0' && echo 'exit 1' | put ann/AI/plot.py && "
        "real venv/agent.py && real venv/env/lib/agent.py 3 && : | put venv/env/pyvenv.cfg && "
        "script bo/network.py 'exit 0' && real bo/x.py && grep -v socket class/bo/x.py | "
        "put bo/run.py && rm class/bo/x.py && mark");
    class_expect(0, "[AI/agent (1).py][run.py][agent.py]", "column program");
}

static void a_starter_is_marked_only_if_there_is_nothing_else(void **state) {
    (void)state;
    class_expect(
        0, "ann: ok: b/agent.py answers at once and at random",
        "starter ann/a/agent.py && starter ann/b/agent.py && echo : >>class/ann/b/agent.py && "
        "printf 'agent: agent.o client.o\\n' | put ann/a/Makefile && "
        "starter bo/agent.py && script bo/mine/agent.py 'exit 1' && "
        "starter cy/agent.py && echo 'int agent_second_move() { oops }' | put cy/ai.c && "
        "starter di/agent.py && echo 'play.' | put di/agent.pl && mark");
    class_expect(0,
                 "[ok][all_forfeited][build_failed][build_failed]\n"
                 "[b/agent.py][mine/agent.py][ai.c][agent.pl]",
                 "column status && column program");
    class_expect(
        0, "[missing_tool]",
        "rm -r class/bo class/cy class/di && "
        "script ann/c/agent.py 'echo \"ImportError: No module named numpy\" >&2; exit 1' && "
        "{ mark; test $? = 1; } && column status");
}

/* Only with the library can it be told whether that is the student's agent or a starter. */
static void a_draft_does_not_stand_in_for_an_agent_that_lacks_a_library(void **state) {
    (void)state;
    class_expect(
        0, "several agents: old/agent.py, new/agent.py (the Python module numpy is not installed)",
        "needy() { $1 $2 && { echo 'test -f \"$SCRATCH/case/installed\" || "
        "{ echo \"ImportError: No module named numpy\" >&2; exit 1; }'; cat class/$2; } >text && "
        "put $2 <text; } && "
        "needy real ann/new/agent.py && real ann/old/agent.py && "
        "needy starter bo/agent.py && real bo/mine.py && "
        "needy starter cy/main.py && grep -v socket text | put cy/main.py && real cy/agent.py && "
        "mark");
    class_expect(0, "[ambiguous][ambiguous][ok]", "column status");
    class_expect(0, "[ambiguous][ok][ok]", ": >installed && mark && column status");
}

/* Many leave the starters of other languages in, and those must not hold up their marks. */
static void an_agent_in_another_language_is_not_passed_over_for_a_lack(void **state) {
    (void)state;
    class_expect(0, "several agents: agent.c, agent.py (the Python module numpy is not installed)",
                 "lack='echo \"ImportError: No module named numpy\" >&2; exit 1' && "
                 "for name in ann bo cy; do script $name/agent.py \"$lack\" && "
                 "printf '#include <unistd.h>\\nint main(int count, char **words) { execl(\"%s\", "
                 "\"agent\", \"--player\", \"alphabeta\", \"-d\", \"2\", \"-p\", words[2], (char "
                 "*)0); }' \"$AGENT\" | "
                 "put $name/agent.c; done && "
                 "seq 2000 >>class/ann/agent.py && seq 2000 | sed 's/^/# /' >>class/cy/agent.py && "
                 "printf 'agent: agent.c\\n' | put bo/Makefile && echo : | put cy/plot.py && "
                 "echo 'import search' >>class/bo/agent.py && echo : | put bo/search.py && mark");
    class_expect(0, "[ambiguous][ambiguous][ok]", "column status");
}

static void the_teacher_chooses_among_real_agents(void **state) {
    (void)state;
    class_expect(
        0, "ann: ambiguous: it holds several agents: agent.py, old [2]/agent.py\n",
        "real ann/agent.py 2 && real 'ann/old [2]/agent.py' 3 && starter ann/src/agent.py && "
        "script bo/agent.py 'exit 1' && real bo/agent_old.py && mark");
    class_expect(0, "[ok][ambiguous]\n[old [2]/agent.py][]",
                 "sed 's|^# \\(.ann/old\\)|\\1|' marks/overrides.txt >edited && "
                 "cp edited marks/overrides.txt && mark && cmp edited marks/overrides.txt && "
                 "column status && column program");
    class_expect(0, "[agent.py][agent_old.py]",
                 "rm marks/overrides.txt && printf '[ann] python\\n[bo/agent_old.py]' >mine && "
                 "mark --overrides mine && column program");
}

static void copies_of_one_program_are_not_several(void **state) {
    (void)state;
    class_expect(
        0, "[ok][ambiguous][ok]",
        "real cy/agent.py && echo 'sh agent.py \"$@\"; : import agent ' | put cy/main.py && "
        "for name in ann bo; do real $name/a/agent.py && real $name/b/agent.py; done && "
        "echo '# My answer' >>class/ann/b/agent.py && echo 'depth = 1' | put bo/a/tuning.py && "
        "echo 'depth = 2' | put bo/b/tuning.py && mark && column status");
}

/* As in the course's kit, one file has the `main` and another the agent. */
static void write_client(void) {
    files_write("client.c",
                "int agent_second_move(char *port);\n"
                "int main(int count, char **words) { return agent_second_move(words[2]); }");
}

static void c_is_built_by_its_makefile_or_else_from_the_parts_that_it_needs(void **state) {
    (void)state;
    write_client();
    files_write("agent.c",
                "#include <stdlib.h>\n#include <unistd.h>\n"
                "const char *table(void);\n"
                "int agent_second_move(char *port) {\n"
                "    return execl(\"/bin/sh\", \"sh\", \"-c\", table(), port, (char *)0);\n}");
    files_write("looktable.c",
                "const char *table(void) {\n"
                "    return \"exec \\\"$AGENT\\\" --player alphabeta -d 2 -p $0\";\n}");
    class_expect(0, "[make][c][c]\n[mine.c][agent.c][solution/agent.c]",
                 "kit() { for file in client.c looktable.c; do put $1/$file <../$file; done; } && "
                 "kit ann && put ann/mine.c <../agent.c && echo stale | put ann/agent && "
                 "printf 'all:\\n\\t@cc -o agent client.c [lm]*.c\\n' | put ann/Makefile && "
                 "echo 'int agent_second_move() { oops }' | put ann/agent.c && "
                 "kit bo && put bo/agent.c <../agent.c && echo oops | put bo/draft.c && "
                 "printf 'agent:\\n\\tcc -no-such-option agent.c\\n' | put bo/Makefile && "
                 "kit cy/src && put cy/solution/agent.c <../agent.c && "
                 "mark && column language && column program");
    class_expect(0, "[ok][ok][ok]", "column status");
    class_expect(0, "passed over: Makefile (does not build)", "grep ^bo marks/marks.csv");
}

static void work_that_was_done_in_the_courses_random_player_is_found(void **state) {
    (void)state;
    write_client();
    files_write(
        "agent.c",
        "#include <stdlib.h>\n#include <unistd.h>\n"
        "int agent_second_move(char *port) {\n"
        "    return execl(getenv(\"AGENT\"), \"agent\", \"--player\", \"random\", \"-p\", port,\n"
        "                 (char *)0);\n}");
    class_expect(0, "[randt.c][agent.c][agent.c]\n[ok][ok][build_failed]",
                 "for name in ann bo cy; do put $name/client.c <../client.c && "
                 "put $name/agent.c <../agent.c && put $name/randt.c <../agent.c; done && "
                 "sed 's/random/alphabeta\", \"-d\", \"2/' ../agent.c | put ann/randt.c && "
                 "echo 'int longer;' >>class/bo/randt.c && echo oops >>class/cy/agent.c && "
                 "mark && column program && column status");
}

static void a_slip_in_an_override_is_not_the_students_fault(void **state) {
    (void)state;
    class_expect(1, "line 1: 'pyhton' is neither a command nor a language",
                 "real ann/agent.py && echo '[ann] pyhton' >mine && mark --overrides mine");
    class_expect(
        0, "[missing_tool][][bad_override][][bad_override][][bad_override][][bad_override][]",
        "for slip in '] pyhton3 agent.py' '] python3 agnet.py' '/agnet.py]' '] java' "
        "'] build: cc agnet.c'; do echo \"[ann$slip\" >mine; "
        "! mark --overrides mine >/dev/null && column status && column score; done | tr -d '\\n'");
    class_expect(0, "[all_forfeited]",
                 "script ann/player.py 'exit 1' && echo '[ann] python3 player.py' >mine && "
                 "mark --overrides mine && column status");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trial_seldom_errs),
        cmocka_unit_test_setup(the_one_real_agent_is_marked_wherever_it_lies, class_start),
        cmocka_unit_test_setup(a_starter_is_marked_only_if_there_is_nothing_else, class_start),
        cmocka_unit_test_setup(a_draft_does_not_stand_in_for_an_agent_that_lacks_a_library,
                               class_start),
        cmocka_unit_test_setup(an_agent_in_another_language_is_not_passed_over_for_a_lack,
                               class_start),
        cmocka_unit_test_setup(the_teacher_chooses_among_real_agents, class_start),
        cmocka_unit_test_setup(copies_of_one_program_are_not_several, class_start),
        cmocka_unit_test_setup(c_is_built_by_its_makefile_or_else_from_the_parts_that_it_needs,
                               class_start),
        cmocka_unit_test_setup(work_that_was_done_in_the_courses_random_player_is_found,
                               class_start),
        cmocka_unit_test_setup(a_slip_in_an_override_is_not_the_students_fault, class_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
