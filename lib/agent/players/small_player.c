/* The small games' search as a player: perfect, given the time to prove the position. */
#include "agent/players/player.h"
#include "agent/small_games/small_search.h"

#include <stdlib.h>

/* Large, because every move after a proof is nearly free. */
static const double CLOCK_SHARE = 0.25;

typedef struct {
    Player player;
    PlayerSettings settings;
    SmallSearch *search;
} SmallPlayer;

static Move choose(Player *player, const Turn *turn) {
    SmallPlayer *self = (SmallPlayer *)player;
    const PlayerSettings *settings = &self->settings;
    const GameState *state = &turn->position->state;
    Move moves[GAME_MAX_MOVES];
    if (settings->game->legal_moves(state, moves) == 1) {
        return moves[0];
    }
    Meter meter = player_meter(settings, turn, CLOCK_SHARE);
    int depth = settings->depth > 0 ? settings->depth : SMALL_SEARCH_MAX_DEPTH;
    Verdict verdict = small_search_deepen(self->search, state, depth, &meter);
    player_report(settings, turn, &verdict);
    return verdict.line[0];
}

static void destroy(Player *player) {
    small_search_destroy(((SmallPlayer *)player)->search);
    free(player);
}

Player *small_player_create(const PlayerSettings *settings, Error *error) {
    SmallPlayer *self = player_allocate(sizeof *self, error);
    if (self == NULL) {
        return NULL;
    }
    *self = (SmallPlayer){{choose, player_ignore_new_game, destroy},
                          *settings,
                          small_search_create(settings->game, settings->engine.hash_mb, error)};
    if (self->search == NULL) {
        free(self);
        return NULL;
    }
    return &self->player;
}
