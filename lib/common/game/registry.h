/* The list of games. */
#ifndef COMMON_GAME_REGISTRY_H
#define COMMON_GAME_REGISTRY_H

#include "common/game/game.h"

/* The game with this name, or NULL and an error that lists the names. */
const Game *registry_find(const char *name, Error *error);

/* The game played when none is named. */
const Game *registry_default(void);

#endif
