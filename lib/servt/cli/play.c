#include "common/base/system.h"
#include "common/cli/game_options.h"
#include "common/protocol/wait.h"
#include "servt/cli/commands.h"
#include "servt/console/series.h"
#include "servt/process/launch.h"
#include "servt/process/reference.h"

#include <stdlib.h>

enum { MOST_GAMES = 1000000000 };

static const char HELP[] =
    "usage: servt [-x] [-o] [-p PORT] [-m BOARD CELL] [-t INITIAL PERMOVE] [-n GAMES]\n"
    "             [--x-player PLAYER] [--o-player PLAYER] [OPTION...]\n"
    "       servt match|report|check|ask|mark|sandbox ...\n"
    "\n"
    "Referees games between agents and humans. A side that no option fills goes to\n"
    "the next agent that connects, X first.\n"
    "\n"
    "  -x, -o              a human at the keyboard plays that side; on a terminal,\n"
    "                      the prompt also takes hint, undo, help and quit\n"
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
    "  a reference player  random, minimax[:DEPTH], alphabeta[:DEPTH], mcts[:PLAYOUTS],\n"
    "                      rung:2, rung:4 ... rung:16\n"
    "  a command           `-p PORT` is appended, unless it holds {port}\n"
    "\n"
    "Subcommands, each with its own --help:\n"
    "  match               play a round-robin between agents\n"
    "  report              show standings and ratings from results files\n"
    "  check               test whether an agent will survive the course's server\n"
    "  mark                build, play and give feedback on a folder of submissions\n"
    "  ask                 show what an agent plays in one position, and whether that is right\n"
    "  sandbox             run a command that you do not trust\n"
    "\n"
    "Examples:\n"
    "  servt -x --o-player easy\n"
    "  servt --x-player 'python3 agent.py' --o-player alphabeta:6 -n 10\n"
    "  servt -p 12345      (then start two agents with -p 12345)\n";

typedef struct {
    Series series;
    char first_mark[3];  /* from -m */
    const char *opening; /* as text: it is read once the game is known */
} PlayRequest;

static void take_first_mark(Args *args, void *context) {
    PlayRequest *request = context;
    request->first_mark[0] = (char)('0' + args_integer(args, 1, 9));
    request->first_mark[1] = (char)('0' + args_integer(args, 1, 9));
    request->opening = request->first_mark;
}

static void take_games(Args *args, void *games) {
    *(long *)games = (long)args_integer(args, 0, MOST_GAMES);
}

static void read_arguments(Args *args, PlayRequest *request) {
    Series *series = &request->series;
    const Option options[] = {
        option_flag("-x", &series->human[SIDE_X]),
        option_flag("-o", &series->human[SIDE_O]),
        option_text("--x-player", &series->commands[SIDE_X]),
        option_text("--o-player", &series->commands[SIDE_O]),
        option_int("-p", &series->port, 0, 65535),
        option_text("--bind", &series->bind),
        option_clock(&series->terms.clock),
        option_custom("-n", take_games, &series->games),
        option_custom("-m", take_first_mark, request),
        option_text("--opening", &request->opening),
        option_game(&series->terms.game),
        option_seed("--seed", &series->seed),
        option_no_operands(),
    };
    args_parse(args, options);
}

static void read_opening(const Args *args, PlayRequest *request) {
    const Game *game = request->series.terms.game;
    Position *opening = &request->series.opening;
    Error error;
    if (request->opening == request->first_mark && game->dealt_moves == 0) {
        args_misuse(args, "%s has no random first move for -m to fix; use --opening", game->name);
    }
    if (!position_parse(opening, game, request->opening, &error)) {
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
    PlayRequest request = {.series = {.port = SERIES_NO_PORT,
                                      .terms = terms_default(),
                                      .games = 1,
                                      .seed = system_seed(),
                                      .program_path = command_program_path()},
                           .opening = "start"};
    read_arguments(args, &request);
    read_opening(args, &request);
    reference_locate_agent(command_program_path());
    check_player(args, &request.series, SIDE_X);
    check_player(args, &request.series, SIDE_O);

    Error error = {""};
    bool completed = wait_stop_on_signals(&error) && series_play(&request.series, &error);
    wait_die_if_signalled();
    if (!completed) {
        args_fail(args, "%s", error.text);
    }
    return EXIT_SUCCESS;
}

const Command SERVT_PLAY = {NULL, HELP, run};
