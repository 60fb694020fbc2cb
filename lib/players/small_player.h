/* The small games' search as a player: perfect, given the time to prove the position. */
#ifndef PLAYERS_SMALL_PLAYER_H
#define PLAYERS_SMALL_PLAYER_H

#include "players/player.h"

Player *small_player_create(const PlayerSettings *settings, Error *error);

#endif
