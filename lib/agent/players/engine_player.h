/* The nine-board engine as a player. */
#ifndef AGENT_PLAYERS_ENGINE_PLAYER_H
#define AGENT_PLAYERS_ENGINE_PLAYER_H

#include "agent/players/player.h"

/* NULL and an error when memory runs out. */
Player *engine_player_create(const PlayerSettings *settings, Error *error);

#endif
