/* Any file is read or refused, for every game, and each opening can be played on from. */
#include "common/game/registry.h"
#include "input_file.h"
#include "servt/match/openings.h"

static void load(const Game *game, const char *path) {
    Openings openings;
    Error error;
    openings_load(&openings, game, path, &error);
    for (int i = 0; i < openings.count; i++) {
        Position position;
        Move moves[GAME_MAX_MOVES];
        openings_get(&openings, i, &position);
        if (position.length < game->dealt_moves || game->legal_moves(&position.state, moves) == 0) {
            abort();
        }
    }
    openings_free(&openings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < INPUT_GAME_COUNT; i++) {
        load(registry_find(INPUT_GAMES[i], NULL), input_file(data, size));
    }
    return 0;
}
