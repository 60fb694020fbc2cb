/* A member of the panel as an agent that any referee can seat. */
#include "agent/players/client.h"
#include "common/cli/args.h"
#include "common/game/nineboard.h"
#include "panel/panel.h"

#include <stdlib.h>

static const char HELP[] =
    "usage: panel [-p PORT] [--seed N] --lines NODES | --tree PLAYOUTS | --defender\n"
    "\n"
    "Plays nine-board as a fallible opponent, with so many nodes or playouts a move, whatever the\n"
    "clock. The seed and the opening decide a line counter's weights and a tree search's "
    "playouts.\n"
    "The defender is for O: it steers for the end of the book where X has most left to prove.\n"
    "\n"
    "Example:\n"
    "  servt match './agent --nodes 20000' tree='build/panel --tree 50000' --openings all\n";

typedef struct {
    Player player;
    Panel panel;
    int nodes, playouts;
    uint64_t seed;
    bool defends, seated;
} PanelPlayer;

static Move choose(Player *player, const Turn *turn) {
    PanelPlayer *self = (PanelPlayer *)player;
    Board board = board_from_state(&turn->position->state);
    if (!self->seated) {
        PanelKind kind = self->defends     ? PANEL_DEFENDER
                         : self->nodes > 0 ? PANEL_LINES
                                           : PANEL_TREE;
        panel_seat(&self->panel, kind, self->nodes + self->playouts,
                   self->seed ^ board_check(&board, 0));
        self->seated = true;
    }
    return (Move)panel_move(&self->panel, &board).cell;
}

static void new_game(Player *player) {
    ((PanelPlayer *)player)->seated = false;
}

static void destroy(Player *player) {
    panel_destroy(&((PanelPlayer *)player)->panel);
}

static Player *create(void *context, Error *error) {
    PanelPlayer *self = context;
    return panel_create(&self->panel, error) ? &self->player : NULL;
}

int main(int argc, char **argv) {
    (void)argc;
    Args args = {.command = "panel", .help = HELP, .next = argv + 1};
    PanelPlayer self = {.player = {choose, new_game, destroy}, .seed = 1};
    ClientSettings client = {.port = TERMS_DEFAULT_PORT,
                             .game = &NINEBOARD,
                             .clock = terms_default().clock,
                             .create_player = create,
                             .context = &self};
    /* A float counts visits exactly up to here. */
    enum { MOST_PLAYOUTS = 16000000 };
    const Option options[] = {
        option_int("-p", &client.port, 1, UINT16_MAX),
        option_int("--lines", &self.nodes, 1, INT32_MAX),
        option_int("--tree", &self.playouts, 1, MOST_PLAYOUTS),
        option_flag("--defender", &self.defends),
        option_seed("--seed", &self.seed),
        option_no_operands(),
    };
    args_parse(&args, options);
    if ((self.nodes > 0) + (self.playouts > 0) + self.defends != 1) {
        args_misuse(&args, "choose one of --lines, --tree and --defender");
    }
    Error error;
    if (!client_run(&client, &error)) {
        args_fail(&args, "%s", error.text);
    }
    return EXIT_SUCCESS;
}
