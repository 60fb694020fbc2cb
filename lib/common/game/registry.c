#include "common/game/registry.h"

#include "common/game/moxie.h"
#include "common/game/nineboard.h"
#include "common/game/tictactoe.h"

#include <string.h>

static const Game *const GAMES[] = {&NINEBOARD, &TICTACTOE, &MOXIE};
enum { GAME_COUNT = sizeof GAMES / sizeof GAMES[0] };

const Game *registry_find(const char *name, Error *error) {
    for (int i = 0; i < GAME_COUNT; i++) {
        if (strcmp(name, GAMES[i]->name) == 0) {
            return GAMES[i];
        }
    }
    error_set(error, "unknown game '%.40s'; the games are: %s", name, GAMES[0]->name);
    for (int i = 1; error != NULL && i < GAME_COUNT; i++) {
        error_set(error, "%s, %s", error->text, GAMES[i]->name);
    }
    return NULL;
}

const Game *registry_default(void) {
    return GAMES[0];
}
