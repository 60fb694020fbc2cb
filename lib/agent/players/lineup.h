/* The former names, until their last callers are converted. */
#ifndef AGENT_PLAYERS_LINEUP_H
#define AGENT_PLAYERS_LINEUP_H

#include "agent/analysis/analyst.h"
#include "agent/players/player.h"

#define lineup_find_player player_find_kind
#define lineup_create_player player_create
#define lineup_create_analyst analyst_create

#endif
