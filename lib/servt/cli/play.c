#include "common/base/system.h"
#include "common/cli/values.h"
#include "common/protocol/wait.h"
#include "servt/cli/commands.h"
#include "servt/referee/launch.h"
#include "servt/referee/reference.h"
#include "servt/referee/series.h"

#include <stdlib.h>

enum { MOST_GAMES = 1000000000 };

static const char HELP[] =
    "usage: servt [-x] [-o] [-p PORT] [-m BOARD CELL] [-t INITIAL PERMOVE] [-n GAMES]\n"
    "             [--x-player PLAYER] [--o-player PLAYER] [OPTION...]\n"
    "       servt match|report|check ...\n"
    "\n"
    "Referees games between agents and humans. A side that no option fills goes to\n"
    "the next agent that connects, X first.\n"
    "\n"
    "  -x, -o              a human at the keyboard plays that side\n"
    "  --x-player PLAYER   start PLAYER for that side, on a port of its own\n"
    "  --o-player PLAYER\n"
    "  -p PORT             where agents connect (default 31415; 0 takes a free port)\n"
    "  --bind ADDRESS      listen there instead of on loopback only\n"
    "  -t INITIAL PERMOVE  an agent's clock, in seconds (default 30 2)\n"
    "  -n GAMES            how many games to play (default 1)\n"
    "  -m BOARD CELL       X's first mark in the first game (default: random)\n"
    "  --opening MOVES     start the first game from this position\n"
    "  --game NAME         nineboard (the default), tictactoe or moxie\n"
    "  --seed N            repeat the random openings, and the named players' choices\n"
    "  --help, --version\n"
    "\n"
    "A PLAYER is one of:\n"
    "  a level             beginner, easy, medium, hard, full\n"
    "  a reference player  random, minimax[:DEPTH], alphabeta[:DEPTH], mcts[:PLAYOUTS]\n"
    "  a command           `-p PORT` is appended, unless it holds {port}\n"
    "\n"
    "Subcommands, each with its own --help:\n"
    "  match               play a round-robin between agents\n"
    "  report              show standings and ratings from results files\n"
    "  check               test whether an agent will survive the course's server\n"
    "\n"
    "Examples:\n"
    "  servt -x --o-player easy\n"
    "  servt --x-player 'python3 agent.py' --o-player alphabeta:6 -n 10\n"
    "  servt -p 12345      (then start two agents with -p 12345)\n";

typedef struct {
    Series series;
    char first_mark[3];  /* from -m */
    const char *opening; /* as text: it is read once the game is known */
} Options;

static bool take_seating(Args *args, Series *series) {
    if (args_option(args, "-x")) {
        series->human[SIDE_X] = true;
    } else if (args_option(args, "-o")) {
        series->human[SIDE_O] = true;
    } else if (args_option(args, "--x-player")) {
        series->commands[SIDE_X] = args_text(args);
    } else if (args_option(args, "--o-player")) {
        series->commands[SIDE_O] = args_text(args);
    } else if (args_option(args, "-p")) {
        series->port = (int)args_integer(args, 0, 65535);
    } else if (args_option(args, "--bind")) {
        series->bind = args_text(args);
    } else {
        return false;
    }
    return true;
}

static void take_option(Args *args, Options *options) {
    Series *series = &options->series;
    if (args_option(args, "-m")) {
        options->first_mark[0] = (char)('0' + args_integer(args, 1, 9));
        options->first_mark[1] = (char)('0' + args_integer(args, 1, 9));
        options->opening = options->first_mark;
    } else if (args_option(args, "--opening")) {
        options->opening = args_text(args);
    } else if (args_option(args, "-n")) {
        series->games = (long)args_integer(args, 0, MOST_GAMES);
    } else if (args_option(args, "--seed")) {
        series->seed = args_seed(args);
    } else if (args_option(args, "-t")) {
        series->terms.clock = values_clock(args);
    } else if (args_option(args, "--game")) {
        series->terms.game = values_game(args);
    } else if (!take_seating(args, series)) {
        args_reject(args);
    }
}

static void read_opening(const Args *args, Options *options) {
    const Game *game = options->series.terms.game;
    Position *opening = &options->series.opening;
    Error error;
    if (options->opening == options->first_mark && game->dealt_moves == 0) {
        args_misuse(args, "%s has no random first move for -m to fix; use --opening", game->name);
    }
    if (!position_parse(opening, game, options->opening, &error)) {
        args_fail(args, "--opening: %s", error.text);
    }
    if (opening->state.outcome != OUTCOME_NONE) {
        args_fail(args, "--opening: the game is already over");
    }
}

static void check_player(const Args *args, const Series *series, Side side) {
    Launch launch = {.command = series->commands[side]};
    char letter = side == SIDE_X ? 'x' : 'o';
    Error error;
    if (launch.command != NULL && series->human[side]) {
        args_misuse(args, "-%c and --%c-player both take the same side", letter, letter);
    }
    if (launch.command != NULL && !launch_check(&launch, &error)) {
        args_fail(args, "--%c-player: %s", letter, error.text);
    }
}

static int run(Args *args) {
    Options options = {.series = {.port = SERIES_NO_PORT,
                                  .terms = terms_default(),
                                  .games = 1,
                                  .seed = system_seed(),
                                  .program_path = command_program_path()},
                       .opening = "start"};
    while (args_more(args)) {
        take_option(args, &options);
    }
    read_opening(args, &options);
    reference_locate_agent(command_program_path());
    check_player(args, &options.series, SIDE_X);
    check_player(args, &options.series, SIDE_O);

    Error error = {""};
    bool completed = wait_stop_on_signals(&error) && series_play(&options.series, &error);
    wait_die_if_signalled();
    if (!completed) {
        args_fail(args, "%s", error.text);
    }
    return EXIT_SUCCESS;
}

const Command SERVT_PLAY = {NULL, HELP, run};
