/* Other work on the machine costs no agent a game, and excuses none that is too slow by itself. */
#include "common/game/nineboard.h"
#include "servt/match/match_game.h"
#include "servt/process/job.h"
#include "servt/referee/starvation.h"
#include "support/files.h"
#include "support/run.h"

#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { BUSY_LOOPS = 5 };

static pid_t busy_loops[BUSY_LOOPS];
static GameRecord record;
static Error error;

/* From here on, this program and all that it starts share one CPU. */
static void keep_to_one_cpu(void) {
    if (access("/proc/self/schedstat", R_OK) != 0) {
        skip();
    }
#ifdef __linux__
    cpu_confine(&(CpuClaim){.held = true, .number = sched_getcpu()});
#endif
}

static void start_busy_loops(void) {
    keep_to_one_cpu();
    for (int i = 0; i < BUSY_LOOPS; i++) {
        busy_loops[i] = fork();
        if (busy_loops[i] == 0) {
            for (alarm(RUN_PATIENCE_SECONDS);;) {
            }
        }
    }
}

static int end_busy_loops(void **state) {
    (void)state;
    for (int i = 0; i < BUSY_LOOPS; i++) {
        if (busy_loops[i] > 0) {
            kill(busy_loops[i], SIGKILL);
            waitpid(busy_loops[i], NULL, 0);
        }
        busy_loops[i] = 0;
    }
    return 0;
}

/* The command plays O, which moves first. */
static MatchGameStatus play(const char *command, double seconds_a_move) {
    run_scratch();
    Terms terms = {&NINEBOARD, {seconds_a_move, seconds_a_move}, 1};
    Launch players[2] = {{.command = "\"$QUIRKY\" plain", .terms = terms},
                         {.command = command, .terms = terms}};
    Position opening;
    assert_true(position_parse(&opening, &NINEBOARD, "59", NULL));
    return match_game_play(players, &opening, &record, &error);
}

static void expect_loss_on_time(const char *command) {
    assert_int_equal(play(command, 0.02), MATCH_GAME_PLAYED);
    assert_int_equal(record.cause, CAUSE_TIMEOUT);
    assert_int_equal(record.outcome, OUTCOME_X_WINS);
}

static void a_loss_on_time_that_other_work_caused_is_void(void **state) {
    (void)state;
    start_busy_loops();
    assert_int_equal(play("\"$QUIRKY\" burn", 0.08), MATCH_GAME_STARVED);
    assert_contains(error.text, "kept O from a CPU");
}

static void a_sleeper_and_an_endless_thinker_lose_on_a_busy_machine_too(void **state) {
    (void)state;
    start_busy_loops();
    expect_loss_on_time("\"$QUIRKY\" hang");
    assert_true(record.idle_seconds > 0.05);
    expect_loss_on_time("\"$QUIRKY\" endless");
    assert_true(record.idle_seconds < record.late_seconds / 4);
    assert_true(record.withheld_seconds[SIDE_O] > record.cpu_seconds[SIDE_O]);
}

static void waiting_behind_its_own_processes_is_no_excuse(void **state) {
    (void)state;
    keep_to_one_cpu();
    expect_loss_on_time("\"$QUIRKY\" brood");
}

static void cpu_time_is_what_the_agent_used(void **state) {
    (void)state;
    keep_to_one_cpu();
    assert_int_equal(play("sh -c '\"$QUIRKY\" burn -p {port}; exit'", 1000), MATCH_GAME_PLAYED);
    assert_true(record.cpu_seconds[SIDE_O] >= 0.04 * record.replies[SIDE_O]);
    assert_true(record.cpu_seconds[SIDE_X] > 0);
    assert_true(record.cpu_seconds[SIDE_X] < record.cpu_seconds[SIDE_O]);
}

static void a_build_gets_its_time_on_a_busy_machine(void **state) {
    (void)state;
    start_busy_loops();
    /* It ends once it has had 0.3 s of a CPU, which here takes six times as long. */
    Job job = {.script =
                   "while read -r ran rest </proc/$$/schedstat; [ $ran -lt 300000000 ]; do :; done",
               .seconds = 1};
    JobOutcome outcome = job_run(&job, &error);
    assert_true(outcome == JOB_SUCCEEDED || outcome == JOB_STARVED);
}

static void a_match_that_is_always_starved_ends_with_the_reason(void **state) {
    (void)state;
    start_busy_loops();
    files_write("55", "55\n");
    run_expect(1, "games were left unplayed, as other work on this machine kept",
               "cd \"$SCRATCH\" && \"$SERVT\" match '\"$QUIRKY\" burn' random -t 0.07 0.07 "
               "--openings 55 --out starved.csv");
    run_expect(0, "", "! grep timeout \"$SCRATCH/starved.csv\"");
}

/* On a machine that is busy besides, games may be left, but none is lost. */
static void too_many_games_at_once_cost_nobody_a_game(void **state) {
    (void)state;
    keep_to_one_cpu();
    Run match =
        run_shell("cd \"$SCRATCH\" && \"$SERVT\" match '\"$QUIRKY\" burn' random -t 0.1 0.1 "
                  "--shard 1/5 --jobs 6 --out crowded.csv");
    assert_contains(match.err, "such games are played again, and fewer at once");
    assert_contains(match.status == 0 ? match.out : match.err,
                    match.status == 0 ? "6 games" : "left unplayed");
    run_expect(0, "", "! grep timeout \"$SCRATCH/crowded.csv\"");
    run_free(&match);
}

static void only_a_noticeable_loss_of_time_counts(void **state) {
    (void)state;
    assert_true(starvation_excuse((Thinking){60, 2}, (Thinking){3, 0.25}) == 0.25);
    assert_true(starvation_excuse((Thinking){60, 20}, (Thinking){3, 0.25}) == 20.25);
    assert_true(starvation_spoils_play((Thinking){30, 20}, 60));
    assert_false(starvation_spoils_play((Thinking){30, 10}, 60));
    assert_false(starvation_spoils_play((Thinking){4, 3}, 60));
    assert_false(starvation_spoils_play((Thinking){0.4, 0.3}, 0.5));
}

static void no_two_games_claim_one_cpu(void **state) {
    (void)state;
    keep_to_one_cpu();
    CpuClaim first, second;
    cpu_claim(&first); /* Another servt on this machine may have it. */
    cpu_claim(&second);
    assert_false(first.held && second.held);
    cpu_release(&first);
    cpu_release(&second);
}

#define BUSY_TEST(name) cmocka_unit_test_teardown(name, end_busy_loops)

int main(void) {
    const struct CMUnitTest tests[] = {
        BUSY_TEST(a_loss_on_time_that_other_work_caused_is_void),
        BUSY_TEST(a_sleeper_and_an_endless_thinker_lose_on_a_busy_machine_too),
        cmocka_unit_test(waiting_behind_its_own_processes_is_no_excuse),
        cmocka_unit_test(cpu_time_is_what_the_agent_used),
        BUSY_TEST(a_build_gets_its_time_on_a_busy_machine),
        BUSY_TEST(a_match_that_is_always_starved_ends_with_the_reason),
        cmocka_unit_test(too_many_games_at_once_cost_nobody_a_game),
        cmocka_unit_test(only_a_noticeable_loss_of_time_counts),
        cmocka_unit_test(no_two_games_claim_one_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
