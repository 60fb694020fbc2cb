/* Who plays and who analyses each game. */
#ifndef AGENT_PLAYERS_LINEUP_H
#define AGENT_PLAYERS_LINEUP_H

#include "agent/analysis/analyst.h"
#include "agent/players/player.h"

/* The engine is the game's strongest player; the others are the reference players. */
typedef enum {
    PLAYER_ENGINE,
    PLAYER_RANDOM,
    PLAYER_MINIMAX,
    PLAYER_ALPHABETA,
    PLAYER_MCTS
} PlayerKind;

/* The error lists the names. */
bool lineup_find_player(const char *name, PlayerKind *kind, Error *error);

/* Both return NULL and an error on failure. */
Player *lineup_create_player(PlayerKind kind, const PlayerSettings *settings, Error *error);
Analyst *lineup_create_analyst(const Game *game, const EngineSettings *settings, Error *error);

#endif
