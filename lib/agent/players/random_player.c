#include "agent/players/reference.h"
#include "agent/players/thinking.h"
#include "common/base/random.h"

typedef struct {
    Player player;
    Random random;
} RandomPlayer;

static Move choose(Player *player, const Turn *turn) {
    Move moves[GAME_MAX_MOVES];
    int count = turn->position->game->legal_moves(&turn->position->state, moves);
    return moves[random_below(&((RandomPlayer *)player)->random, count)];
}

Player *random_player_create(const PlayerSettings *settings, Error *error) {
    RandomPlayer *self = thinking_allocate(sizeof *self, error);
    if (self == NULL) {
        return NULL;
    }
    *self = (RandomPlayer){{choose, thinking_ignore_new_game, thinking_free}, {settings->seed}};
    return &self->player;
}
