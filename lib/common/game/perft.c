#include "common/game/perft.h"

uint64_t perft_count(const Game *game, const GameState *state, int depth) {
    if (depth == 0) {
        return 1;
    }
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(state, moves);
    if (depth == 1) {
        return (uint64_t)count;
    }
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        GameState child = *state;
        game->play(&child, moves[i]);
        total += perft_count(game, &child, depth - 1);
    }
    return total;
}
