#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "agent/players/client.h"
#include "agent/players/lineup.h"
#include "common/base/system.h"

#include <limits.h>
#include <stdlib.h>

static const char HELP[] =
    "usage: agent [-p PORT] [-h HOST] [OPTION...]\n"
    "       agent solve|analyse|review|prove|verify|bench|perft|facts ...\n"
    "\n"
    "Connects to a referee and plays, as X or O, any number of games. Each subcommand has a\n"
    "--help of its own.\n"
    "\n"
    "  -p PORT            the referee's port (default 31415)\n"
    "  -h HOST            the referee's host (default: this machine)\n"
    "  -t INITIAL PERMOVE the referee's clock in seconds (default: SERVT_CLOCK, else 30 2)\n"
    "  --game NAME        nineboard, tictactoe or moxie (default: SERVT_GAME, else nineboard)\n"
    "  --player NAME      engine (the default), random, minimax, alphabeta or mcts\n"
    "  -d DEPTH           search no deeper than this\n"
    "  --nodes N          search no more than this many nodes (mcts: playouts) a move\n"
    "  --movetime MS      think no longer than this a move\n"
    "  -r SEED            seed for random choices\n" OPTIONS_ENGINE_HELP
    "  -v                 print depth, score, nodes, speed and best line on stderr\n"
    "\n"
    "Examples:\n"
    "  agent -p 12345                  plays O against you, after servt -x -p 12345\n"
    "  agent -p 12345 --player alphabeta -d 6\n";

typedef struct {
    ClientSettings client;
    PlayerKind kind;
    PlayerSettings player;
    bool seeded;
} Options;

/* -x and -o are servt's, and people who know them try them here. */
static noreturn void explain_colours(const Args *args) {
    const char *flag = args->option;
    char human = flag[1] == 'x' ? 'X' : 'O';
    char other = human == 'X' ? 'O' : 'X';
    fprintf(stderr,
            "%s: %s is an option of servt, which decides the colours.\n"
            "There, %s seats a human as %c, and the agent that connects plays %c:\n"
            "    ./servt %s -p 12345      in one window\n"
            "    ./agent -p 12345         in another\n"
            "To have the agent play %c against you, use ./servt -%c. Of two agents, the first to\n"
            "connect is X.\n",
            args->command, flag, flag, human, other, flag, human, other == 'X' ? 'x' : 'o');
    exit(EXIT_FAILURE);
}

static bool take_client_option(Args *args, ClientSettings *client) {
    if (args_option(args, "-p")) {
        client->port = (int)args_integer(args, 1, UINT16_MAX);
    } else if (args_option(args, "-h")) {
        client->host = args_text(args);
    } else if (args_option(args, "-t")) {
        client->clock.initial = args_number(args, CLOCK_LEAST_INITIAL, CLOCK_MOST_SECONDS);
        client->clock.increment = args_number(args, 0, CLOCK_MOST_SECONDS);
    } else if (args_option(args, "-x") || args_option(args, "-o")) {
        explain_colours(args);
    } else {
        return options_take_game(args, &client->game);
    }
    return true;
}

static bool take_player_option(Args *args, Options *options) {
    PlayerSettings *player = &options->player;
    if (args_option(args, "--player")) {
        Error error;
        if (!lineup_find_player(args_text(args), &options->kind, &error)) {
            args_fail(args, "%s", error.text);
        }
    } else if (args_option(args, "-d")) {
        player->depth = (int)args_integer(args, 1, OPTIONS_MAX_DEPTH);
    } else if (args_option(args, "--nodes")) {
        player->nodes = (uint64_t)args_integer(args, 1, LLONG_MAX);
    } else if (args_option(args, "--movetime")) {
        player->move_seconds = options_take_milliseconds(args);
    } else if (args_option(args, "-r")) {
        player->seed = args_seed(args);
        options->seeded = true;
    } else if (args_option(args, "-v")) {
        player->verbose = true;
    } else {
        return options_take_engine(args, &player->engine);
    }
    return true;
}

static Player *create_player(void *context, Error *error) {
    const Options *options = context;
    return lineup_create_player(options->kind, &options->player, error);
}

static int run(Args *args) {
    Terms terms = options_terms(args);
    Options options = {.client = {.port = TERMS_DEFAULT_PORT,
                                  .game = terms.game,
                                  .clock = terms.clock,
                                  .create_player = create_player,
                                  .context = &options},
                       .player = {.engine = options_engine_defaults(args)}};
    while (args_more(args)) {
        if (!take_client_option(args, &options.client) && !take_player_option(args, &options)) {
            args_reject(args);
        }
    }
    options.player.game = options.client.game;
    options.player.usual_seconds =
        options.client.clock.initial / 10 + options.client.clock.increment;
    /* The engine keeps a fixed seed, so that a depth or node limit makes it reproducible. */
    if (!options.seeded && options.kind != PLAYER_ENGINE) {
        options.player.seed = system_seed();
    }
    Error error;
    if (!client_run(&options.client, &error)) {
        args_fail(args, "%s", error.text);
    }
    return EXIT_SUCCESS;
}

const Command AGENT_PLAY = {NULL, HELP, run};
