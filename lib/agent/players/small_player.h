/* The small games' search as a player: perfect, given the time to prove the position. */
#ifndef AGENT_PLAYERS_SMALL_PLAYER_H
#define AGENT_PLAYERS_SMALL_PLAYER_H

#include "agent/players/player.h"

Player *small_player_create(const PlayerSettings *settings, Error *error);

#endif
