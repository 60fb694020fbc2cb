/* The former names, until their last callers are converted. */
#ifndef AGENT_PLAYERS_LINEUP_H
#define AGENT_PLAYERS_LINEUP_H

#include "agent/players/player.h"

#define lineup_create_player player_create

#endif
