#include "common/base/system.h"
#include "common/cli/game_options.h"
#include "common/protocol/wait.h"
#include "servt/check/probe.h"
#include "servt/cli/commands.h"
#include "servt/referee/reference.h"

#include <stdlib.h>
#include <unistd.h>

#define DEFAULT_BUDGET_SECONDS 20.0

/* Less than this share of the initial time left is a close call. */
#define COMFORTABLE_RESERVE 0.05

enum { SERIES_GAMES = 12, MOST_TRIES = 100 };

static const char HELP[] =
    "usage: servt check [-t INITIAL PERMOVE] [--budget SECONDS] [--seed N] COMMAND\n"
    "\n"
    "Plays a nine-board agent through everything that the course's server can send,\n"
    "and says what would lose it games there and what is only untidy. Exits with\n"
    "status 1 if it would lose single games.\n"
    "\n"
    "  COMMAND             in quotes; `-p PORT` is appended, unless it holds {port}\n"
    "  -t INITIAL PERMOVE  the clock, in seconds (default 30 2, as on the course)\n"
    "  --budget SECONDS    how long to go on steering for rare positions (default 20)\n"
    "  --seed N            for the openings and the opponent's moves (default 1)\n"
    "\n"
    "Example:\n"
    "  servt check 'python3 agent.py'\n";

/* Played whatever the time. */
static const Probe BASIC_PROBES[] = {
    {.side = SIDE_X, .aim = AIM_LOSE},
    {.side = SIDE_O, .aim = AIM_WIN},
    {.side = SIDE_X, .aim = AIM_FORFEIT, .forfeit = TOPIC_WIN_ON_TIME},
    {.side = SIDE_O, .aim = AIM_FORFEIT, .forfeit = TOPIC_WIN_BY_ILLEGAL_MOVE},
};

/* Tried until they happen. */
static const struct {
    Topic topic;
    Aim aim;
} QUESTS[] = {
    {TOPIC_WIN, AIM_LOSE},
    {TOPIC_LOSS, AIM_WIN},
    {TOPIC_LAST_CELL, AIM_LAST_CELL},
    {TOPIC_DRAW, AIM_DRAW},
};

/* False only if the check cannot go on. */
static bool try_probe(Examination *examination, Probe probe, Error *error) {
    if (examination->stuck) {
        return true;
    }
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\rplaying game %d...", examination->games + 1);
    }
    bool good = probe_run(examination, &probe, error);
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%24s\r", "");
    }
    return good;
}

static bool is_failing(const Examination *examination) {
    return findings_worst(&examination->findings) == GRADE_LOSES;
}

static bool steer(Examination *examination, double deadline, Error *error) {
    for (int try = 0; try < MOST_TRIES; try++) {
        for (size_t i = 0; i < sizeof QUESTS / sizeof QUESTS[0]; i++) {
            bool wanted = examination->findings.grades[QUESTS[i].topic] == GRADE_NOT_REACHED;
            Probe probe = {.side = try % 2 == 0 ? SIDE_O : SIDE_X, .aim = QUESTS[i].aim};
            if (wanted && !is_failing(examination) && system_seconds() < deadline &&
                !try_probe(examination, probe, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool examine(Examination *examination, double budget, Error *error) {
    for (size_t i = 0; i < sizeof BASIC_PROBES / sizeof BASIC_PROBES[0]; i++) {
        if (!try_probe(examination, BASIC_PROBES[i], error)) {
            return false;
        }
    }
    if (!steer(examination, system_seconds() + budget, error)) {
        return false;
    }
    Probe series = {.side = SIDE_O,
                    .aim = AIM_LOSE,
                    .games = SERIES_GAMES,
                    .deadline = system_seconds() + budget};
    return is_failing(examination) || try_probe(examination, series, error);
}

static void judge_time(Examination *examination) {
    if (examination->findings.grades[TOPIC_NEWLINE] == GRADE_FINE) {
        double reserve = COMFORTABLE_RESERVE * examination->launch.terms.clock.initial;
        bool close = examination->least_left < reserve;
        findings_add(&examination->findings, TOPIC_TIME, close ? GRADE_UNTIDY : GRADE_FINE,
                     "Its longest move took %.3f s, and its clock fell to %.3f s.%s",
                     examination->longest_move, examination->least_left,
                     close ? " On a busier machine it may run out." : "");
    }
}

static void take_command(Args *args, void *context) {
    Launch *launch = context;
    if (launch->command != NULL) {
        args_misuse(args, "unexpected '%s': put the agent's whole command in quotes", *args->next);
    }
    launch->command = args_operand(args);
}

static double read_options(Args *args, Examination *examination) {
    Launch *launch = &examination->launch;
    double budget = DEFAULT_BUDGET_SECONDS;
    const Option options[] = {
        option_clock(&launch->terms.clock),
        option_number("--budget", &budget, 0, CLOCK_MOST_SECONDS),
        option_seed("--seed", &examination->random.state),
        option_operands(take_command, launch),
    };
    args_parse(args, options);
    if (launch->command == NULL) {
        args_misuse(args, "the agent's command is needed");
    }
    return budget;
}

static int run(Args *args) {
    Examination examination = {
        .launch = {.terms = terms_default()}, .random = {1}, .least_left = INFINITY};
    double budget = read_options(args, &examination);
    reference_locate_agent(command_program_path());
    Error error = {""};
    bool good = launch_check(&examination.launch, &error) && wait_stop_on_signals(&error) &&
                examine(&examination, budget, &error);
    wait_die_if_signalled();
    if (!good) {
        args_fail(args, "%s", error.text);
    }
    judge_time(&examination);
    TimeControl clock = examination.launch.terms.clock;
    printf("Played %d game%s with a clock of %g s + %g s a move.\n\n", examination.games,
           examination.games == 1 ? "" : "s", clock.initial, clock.increment);
    findings_write(&examination.findings, stdout);
    return is_failing(&examination) ? EXIT_FAILURE : EXIT_SUCCESS;
}

const Command SERVT_CHECK = {"check", HELP, run};
