#include "agent/cli/commands.h"
#include "agent/cli/options.h"
#include "agent/players/client.h"
#include "agent/search/tuning.h"
#include "common/base/system.h"

#include <limits.h>
#include <stdlib.h>

static const char HELP[] =
    "usage: agent [-p PORT] [-h HOST] [OPTION...]\n"
    "       agent solve|analyse|review|mistakes|prove|verify|bench|perft|facts ...\n"
    "\n"
    "Connects to a referee and plays, as X or O, any number of games. Each subcommand has a\n"
    "--help of its own.\n"
    "\n"
    "  -p PORT            the referee's port (default 31415)\n"
    "  -h HOST            the referee's host (default: this machine)\n"
    "  -t INITIAL PERMOVE the referee's clock in seconds (default: SERVT_CLOCK, else 30 2)\n"
    "  --game NAME        nineboard, tictactoe or moxie (default: SERVT_GAME, else nineboard)\n"
    "  --player NAME      engine (the default), random, minimax, alphabeta, mcts, or one of\n"
    "                     rung:2, rung:4 ... rung:16, as strong as lookt at that depth\n"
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
} AgentOptions;

/* -x and -o are servt's, and people who know them try them here. */
static void explain_colours(Args *args, void *unused) {
    (void)unused;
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

static void take_player(Args *args, void *context) {
    AgentOptions *request = context;
    Error error;
    if (!player_find_kind(args_text(args), &request->kind, &request->player.rung, &error)) {
        args_fail(args, "%s", error.text);
    }
}

static void take_nodes(Args *args, void *nodes) {
    *(uint64_t *)nodes = (uint64_t)args_integer(args, 1, LLONG_MAX);
}

static void take_seed(Args *args, void *context) {
    AgentOptions *request = context;
    request->player.seed = args_seed(args);
    request->seeded = true;
}

static void read_arguments(Args *args, AgentOptions *request) {
    ClientSettings *client = &request->client;
    PlayerSettings *player = &request->player;
    const Option options[] = {
        option_int("-p", &client->port, 1, UINT16_MAX),
        option_text("-h", &client->host),
        option_clock(&client->clock),
        option_game(&client->game),
        option_custom("--player", take_player, request),
        option_int("-d", &player->depth, 1, OPTIONS_MAX_DEPTH),
        option_custom("--nodes", take_nodes, &player->nodes),
        option_movetime(&player->move_seconds),
        option_custom("-r", take_seed, request),
        OPTIONS_ENGINE(&player->engine),
        option_flag("-v", &player->verbose),
        option_custom_flag("-x", explain_colours, NULL),
        option_custom_flag("-o", explain_colours, NULL),
        option_no_operands(),
    };
    args_parse(args, options);
}

static Player *create_player(void *context, Error *error) {
    const AgentOptions *request = context;
    return player_create(request->kind, &request->player, error);
}

static int run(Args *args) {
    Terms terms = options_terms(args);
    AgentOptions request = {.client = {.port = TERMS_DEFAULT_PORT,
                                       .game = terms.game,
                                       .clock = terms.clock,
                                       .create_player = create_player,
                                       .context = &request},
                            .player = {.engine = options_engine_defaults(args)}};
    read_arguments(args, &request);
    const PlayerSettings *player = &request.player;
    if (request.kind == PLAYER_RUNG &&
        (player->depth > 0 || player->nodes > 0 || player->move_seconds > 0)) {
        args_misuse(args, "a rung has a fixed strength, so it takes no -d, --nodes or --movetime");
    }
    request.player.game = request.client.game;
    const TimeControl *clock = &request.client.clock;
    request.player.usual_seconds = PLAYER_USUAL_CLOCK_SHARE * clock->initial + clock->increment;
    memory_use_huge_pages(clock->initial >= TIME_FOR_HUGE_PAGES);
    /* The engine keeps a fixed seed, so that a depth or node limit makes it reproducible. */
    if (!request.seeded && request.kind != PLAYER_ENGINE) {
        request.player.seed = system_seed();
    }
    Error error;
    if (!client_run(&request.client, &error)) {
        args_fail(args, "%s", error.text);
    }
    return EXIT_SUCCESS;
}

const Command AGENT_PLAY = {NULL, HELP, run};
