/* `servt check`: reads the command line, checks the agent, and prints what was found. */
#include "servt/check/check.h"

#include "common/base/progress.h"
#include "common/cli/game_options.h"
#include "common/protocol/wait.h"
#include "servt/cli/commands.h"
#include "servt/process/reference.h"

#include <stdlib.h>

static const char HELP[] =
    "usage: servt check [-t INITIAL PERMOVE] [--budget SECONDS] [--seed N] COMMAND\n"
    "\n"
    "Plays a nine-board agent through everything that the course's server can send,\n"
    "and says what would lose it games there and what is only untidy. Exits with\n"
    "status 1 if it would lose single games. Ctrl-C shows the findings so far.\n"
    "\n"
    "  COMMAND             in quotes; `-p PORT` is appended, unless it holds {port}\n"
    "  -t INITIAL PERMOVE  the clock, in seconds (default 30 2, as on the course)\n"
    "  --budget SECONDS    how long to go on steering for rare positions (default 20)\n"
    "  --seed N            for the openings and the opponent's moves (default 1)\n"
    "\n"
    "Example:\n"
    "  servt check 'python3 agent.py'\n";

static Progress progress;

static void show_progress(int games) {
    progress_show(&progress, games, "playing game %d...", games + 1);
}

static void take_command(Args *args, void *context) {
    Launch *launch = context;
    if (launch->command != NULL) {
        args_misuse(args, "unexpected '%s': put the agent's whole command in quotes", *args->next);
    }
    launch->command = args_operand(args);
}

static void read_arguments(Args *args, Check *check) {
    Launch *launch = &check->launch;
    const Option options[] = {
        option_clock(&launch->terms.clock),
        option_number("--budget", &check->budget, 0, CLOCK_MOST_SECONDS),
        option_seed("--seed", &check->random.state),
        option_operands(take_command, launch),
    };
    args_parse(args, options);
    if (launch->command == NULL) {
        args_misuse(args, "the agent's command is needed");
    }
}

static int run(Args *args) {
    Check check = {.launch = {.terms = terms_default()},
                   .budget = CHECK_DEFAULT_BUDGET,
                   .random = {1},
                   .show_progress = show_progress};
    read_arguments(args, &check);
    reference_locate_agent(command_program_path());
    progress_start(&progress, 0, 0);
    Error error;
    bool good = launch_check(&check.launch, &error) && wait_stop_on_signals(&error) &&
                check_run(&check, &error);
    progress_clear(&progress);
    if (!good) {
        args_fail(args, "%s", error.text);
    }
    check_write_report(&check, stdout);
    fflush(stdout);
    wait_die_if_signalled();
    if (check.starvation.text[0] != '\0') {
        args_fail(args, "not finished: %s", check.starvation.text);
    }
    return findings_worst(&check.findings) == GRADE_LOSES ? EXIT_FAILURE : EXIT_SUCCESS;
}

const Command SERVT_CHECK = {"check", HELP, run};
