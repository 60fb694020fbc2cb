/* Launched agents: commands, faults, and that nothing outlives the referee. */
#include "common/game/nineboard.h"
#include "servt/match/match_game.h"
#include "servt/process/job.h"
#include "support/run.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static GameRecord record;

static Launch launch_of(const char *command) {
    run_scratch();
    return (Launch){
        .command = command, .terms = terms_default(), .connect_seconds = RUN_PATIENCE_SECONDS};
}

static void play(Launch x, Launch o) {
    Position opening;
    assert_true(position_parse(&opening, &NINEBOARD, "59", NULL));
    Error error;
    assert_int_equal(match_game_play((Launch[]){x, o}, &opening, &record, &error),
                     MATCH_GAME_PLAYED);
}

static void play_against(const char *command) {
    play(launch_of("\"$QUIRKY\" plain"), launch_of(command));
}

static void expect_forfeit_by_o(Cause cause, const char *note) {
    assert_contains(record.note, note);
    assert_int_equal(record.cause, cause);
    assert_int_equal(record.outcome, OUTCOME_X_WINS);
}

static void expect_fair_game(void) {
    assert_string_equal(record.note, "");
    assert_int_equal(record.outcome, record.position.state.outcome);
    assert_false(cause_is_forfeit(record.cause));
}

/* Returns how many process ids quirky agents have noted, and forgets them. */
static int check_noted_processes(bool may_still_be_dying) {
    Run run = run_shell("cat \"$SCRATCH/pids\" && rm \"$SCRATCH/pids\"");
    int count = 0;
    for (char *line = strtok(run.out, "\n"); line != NULL; line = strtok(NULL, "\n"), count++) {
        pid_t pid = (pid_t)strtol(line, NULL, 10);
        if (may_still_be_dying) {
            run_await_death(pid);
        } else {
            assert_int_equal(kill(pid, 0), -1);
        }
    }
    run_free(&run);
    return count;
}

static void test_each_fault_gets_its_exact_cause(void **state) {
    (void)state;
    play_against("\"$QUIRKY\" crash");
    expect_forfeit_by_o(CAUSE_DISCONNECT, "; stderr: \\x1b[2Jsomething broke");
    play_against("\"$QUIRKY\" dead");
    expect_forfeit_by_o(CAUSE_NEVER_CONNECTED,
                        "O exited with status 2 without connecting; error: cannot find my weights");
    play_against("\"$QUIRKY\" flood-socket");
    expect_forfeit_by_o(CAUSE_ILLEGAL_MOVE, "O sent '55555");

    Launch absent = launch_of("\"$QUIRKY\" absent");
    absent.connect_seconds = 0.02;
    play(launch_of("\"$QUIRKY\" plain"), absent);
    expect_forfeit_by_o(CAUSE_NEVER_CONNECTED, "O did not connect within 0.02 s");

    Launch hurried = launch_of("\"$QUIRKY\" plain");
    hurried.terms.clock = (TimeControl){0.01, 0};
    play(hurried, launch_of("\"$QUIRKY\" hang"));
    expect_forfeit_by_o(CAUSE_TIMEOUT, "O did not reply in time (waited ");
    assert_contains(record.note, " s, with 0.010 s on its clock)");
    assert_true(record.late_seconds >= 0.11);
    assert_int_equal(record.position.length, 2);
}

static void test_two_absent_agents_draw(void **state) {
    (void)state;
    play(launch_of("sh -c 'seq 9999 >&2'"), launch_of("\"$QUIRKY\" dead"));
    assert_int_equal(record.outcome, OUTCOME_DRAW);
    assert_int_equal(record.cause, CAUSE_NEVER_CONNECTED);
    assert_contains(record.note, "9998 ¶ 9999; O exited with status 2");
}

static void test_floods_of_output_cost_nothing(void **state) {
    (void)state;
    play(launch_of("\"$QUIRKY\" flood-stdout"), launch_of("\"$QUIRKY\" flood-stderr"));
    expect_fair_game();
}

static void test_a_command_gets_its_port_folder_and_terms(void **state) {
    (void)state;
    Launch launch = launch_of("sh -c 'echo $SERVT_GAME/$SERVT_CLOCK/$SERVT_THREADS >terms; "
                              "exec \"$QUIRKY\" plain -p $0' {port} 2>>log");
    launch.folder = run_scratch();
    launch.terms = (Terms){&NINEBOARD, {60.5, 0.25}, 3};
    play(launch, launch_of("\"$QUIRKY\" exit-1"));
    expect_fair_game();
    Run run = run_shell("cat \"$SCRATCH/terms\" \"$SCRATCH/log\"");
    assert_string_equal(run.out, "nineboard/60.5 0.25/3\n");
    assert_int_equal(run.status, 0);
    run_free(&run);
}

static void test_a_fresh_copy_keeps_nothing_for_the_next_game(void **state) {
    (void)state;
    run_expect(0, "", "cd \"$SCRATCH\" && mkdir own games && echo >own/weights");
    char own[PATH_MAX], games[PATH_MAX];
    snprintf(own, sizeof own, "%s/own", run_scratch());
    snprintf(games, sizeof games, "%s/games", run_scratch());
    Launch launch = launch_of("sh -c 'rm weights && mkdir lock \"$TMPDIR/lock\" lock/in && "
                              "chmod 0 lock && exec \"$QUIRKY\" plain -p {port}'");
    launch.folder = own;
    launch.scratch = games;
    for (int game = 0; game < 2; game++) {
        play(launch, launch);
        expect_fair_game();
    }
    Run left = run_shell("cd \"$SCRATCH\" && find own games");
    assert_string_equal(left.out, "own\nown/weights\ngames\n");
    run_free(&left);
}

static void test_a_missing_program_is_told_from_a_crash(void **state) {
    (void)state;
    play(launch_of("no-such-interpreter agent.py"), launch_of("\"$QUIRKY\" dead"));
    assert_true(record.not_found[SIDE_X]);
    assert_false(record.not_found[SIDE_O]);
}

static JobOutcome run_job(const char *script, double seconds, Error *error) {
    return job_run(&(Job){.script = script, .seconds = seconds}, error);
}

static void test_each_end_of_a_job_is_told_apart(void **state) {
    (void)state;
    Error error;
    assert_int_equal(run_job("sleep 600 & test $SERVT_BUILDING = 1", 600, &error), JOB_SUCCEEDED);
    assert_int_equal(run_job("sleep 600", 0.05, &error), JOB_TIMED_OUT);
    assert_int_equal(run_job("no-such-compiler", 600, &error), JOB_NOT_FOUND);
    assert_int_equal(run_job("echo a >&2; echo no rule >&2; exit 2", 600, &error), JOB_FAILED);
    assert_string_equal(error.text, "no rule");
}

static void test_children_and_spinners_are_killed(void **state) {
    (void)state;
#ifndef __linux__
    skip(); /* Only Linux lets us adopt a child that leaves its process group. */
#endif
    play(launch_of("env QUIRKY_PIDS=\"$SCRATCH/pids\" \"$QUIRKY\" fork"),
         launch_of("env QUIRKY_PIDS=\"$SCRATCH/pids\" \"$QUIRKY\" spin"));
    expect_fair_game();
    assert_int_equal(check_noted_processes(false), 4);
}

static void test_no_signal_to_the_referee_leaves_a_process(void **state) {
    (void)state;
#ifndef __linux__
    skip();
#endif
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        Run servt = run_start("export QUIRKY_PIDS=\"$SCRATCH/pids\"; exec \"$SERVT\" -t 999 0 "
                              "--x-player '\"$QUIRKY\" fork' --o-player '\"$QUIRKY\" hang'");
        run_await(&servt, "\n\n"); /* Both have connected. */
        kill(-servt.pid, signals[i]);
        run_finish(&servt);
        assert_int_equal(servt.status, 128 + signals[i]);
        assert_null(strstr(servt.out, "wins"));
        assert_int_equal(check_noted_processes(signals[i] == SIGKILL), 4);
        run_free(&servt);
    }
}

static void test_mistyped_commands_are_found_without_running_them(void **state) {
    (void)state;
    const char *const cases[][2] = {{"./agnet", "'./agnet': No such file"},
                                    {"./Makefile -d 3", "Permission denied"},
                                    {"./lib", "a folder"},
                                    {"rnadom", "'rnadom' is neither"},
                                    {"A=1 sh", "put 'env' before it"},
                                    {"sh -e no-such.sh {port}", "'no-such.sh'"},
                                    {"sh -c 'true", "quote is not closed"},
                                    {" ", "empty"},
                                    {" # sh", "empty"},
                                    {"sh | tee log", "added after the '|'"},
                                    {"sh &>log", "added after the '&'"},
                                    {"sh; sh", "only the first"},
                                    {"sh\nsh", "only the first"},
                                    {"true && sh {port}", "only the first"},
                                    {"sh {port} |", "after the last '|'"},
                                    {"sh > # log", "after the last '>'"},
                                    {"sh \\", "after the last '\\'"},
                                    {"sh >log 'a", "quote is not closed"},
                                    {"minimax:0", "from 1 to 81"},
                                    {"alphabeta:6x", "not '6x'"},
                                    {"random:1", "takes nothing"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Error error;
        assert_false(launch_check(&(Launch){.command = cases[i][0]}, &error));
        assert_contains(error.text, cases[i][1]);
    }
    run_scratch();
    assert_true(launch_check(&(Launch){.command = "\"$QUIRKY\" 'a|b' {port} 2>log <in"}, NULL));
    assert_true(launch_check(&(Launch){.command = "sh playt.sh", .folder = "scripts"}, NULL));
    assert_false(launch_check(&(Launch){.command = "sh", .folder = "no-such-folder"}, NULL));
}

static void test_the_port_reaches_the_agent_whatever_ends_its_command(void **state) {
    (void)state;
    static const char *const ENDINGS[] = {" # it's late; see {port}",
                                          ";",
                                          " ; # both\n",
                                          " &",
                                          "\n",
                                          " 2>&1",
                                          " -p {port} | cat",
                                          " -p {port}; true",
                                          "$(echo '' | cat; true)",
                                          "${UNSET_NAME#x}"};
    for (size_t i = 0; i < sizeof ENDINGS / sizeof ENDINGS[0]; i++) {
        char command[100];
        snprintf(command, sizeof command, "\"$QUIRKY\" plain%s", ENDINGS[i]);
        assert_true(launch_check(&(Launch){.command = command}, NULL));
        play_against(command);
        expect_fair_game();
    }
    const char *fed = "echo 'a # b;' \\; | \"$QUIRKY\" plain";
    assert_true(launch_check(&(Launch){.command = fed}, NULL));
    play_against(fed);
    expect_fair_game();
}

static void expect_output(Run run, const char *out, const char *err) {
    assert_contains(run.err, err);
    assert_contains(run.out, out);
    run_free(&run);
}

static void test_an_agents_output_reaches_stderr_escaped(void **state) {
    (void)state;
    expect_output(run_shell("\"$SERVT\" -x --o-player '\"$QUIRKY\" crash'"),
                  "Player X wins (illegal_move)", "\\x1b[2Jsomething broke\n");
    expect_output(run_shell("\"$SERVT\" -x --o-player 'printf \"\\a%%s\\n\" {port}'"), "", "\\x07");
}

static void test_a_seed_repeats_games_between_named_players(void **state) {
    (void)state;
    Run runs[3];
    for (int i = 0; i < 3; i++) {
        runs[i] =
            run_shell("\"$SERVT\" --x-player random --o-player beginner -n 3 --seed %d", i / 2);
        assert_contains(runs[i].out, "(triple)");
    }
    assert_string_equal(strchr(runs[0].out, '\n'), strchr(runs[1].out, '\n'));
    assert_string_not_equal(strchr(runs[0].out, '\n'), strchr(runs[2].out, '\n'));
    for (int i = 0; i < 3; i++) {
        run_free(&runs[i]);
    }
}

static void test_installed_programs_find_each_other(void **state) {
    (void)state;
    expect_output(
        run_shell(
            "bin=\"$SCRATCH/it's bin\"; mkdir \"$bin\"; cp \"$SERVT\" \"$bin/nineboard-servt\"\n"
            "PATH=\"$bin:$PATH\"; play='nineboard-servt --x-player easy --o-player mcts:9'\n"
            "$play; cp \"$AGENT\" \"$bin/nineboard-agent\"; $play --seed 1"),
        "(triple)", "cannot find 'agent' or 'nineboard-agent'");
}

static void test_agents_with_the_starters_habits_play(void **state) {
    (void)state;
    if (!run_has("python3")) {
        skip();
    }
    Run run = run_shell("scripts/playt.sh 'python3 tests/agents/careless.py' "
                        "'python3 tests/agents/fussy.py {port}'");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_non_null(strstr(run.out, "(triple)") ? run.out : strstr(run.out, "(full_board)"));
    run_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_fault_gets_its_exact_cause),
        cmocka_unit_test(test_two_absent_agents_draw),
        cmocka_unit_test(test_floods_of_output_cost_nothing),
        cmocka_unit_test(test_a_command_gets_its_port_folder_and_terms),
        cmocka_unit_test(test_a_fresh_copy_keeps_nothing_for_the_next_game),
        cmocka_unit_test(test_a_missing_program_is_told_from_a_crash),
        cmocka_unit_test(test_each_end_of_a_job_is_told_apart),
        cmocka_unit_test(test_children_and_spinners_are_killed),
        cmocka_unit_test(test_no_signal_to_the_referee_leaves_a_process),
        cmocka_unit_test(test_mistyped_commands_are_found_without_running_them),
        cmocka_unit_test(test_the_port_reaches_the_agent_whatever_ends_its_command),
        cmocka_unit_test(test_an_agents_output_reaches_stderr_escaped),
        cmocka_unit_test(test_a_seed_repeats_games_between_named_players),
        cmocka_unit_test(test_installed_programs_find_each_other),
        cmocka_unit_test(test_agents_with_the_starters_habits_play),
    };
    return cmocka_run_group_tests_name("launch", tests, NULL, NULL);
}
