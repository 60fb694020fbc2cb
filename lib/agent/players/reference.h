/* The reference players: opponents of known, modest strength, for any game. Each returns NULL and
 * an error if memory is short. */
#ifndef AGENT_PLAYERS_REFERENCE_H
#define AGENT_PLAYERS_REFERENCE_H

#include "agent/players/player.h"
#include "agent/players/textbook.h"

/* Picks any legal move, each as likely. */
Player *random_player_create(const PlayerSettings *settings, Error *error);

/* Runs `search` one move deeper each time, so that it has an answer when time is short. */
Player *textbook_player_create(const PlayerSettings *settings, TextbookSearch *search,
                               TextbookMethod method, Error *error);

/* Monte Carlo tree search with UCT and random playouts. Its nodes are playouts. */
Player *mcts_player_create(const PlayerSettings *settings, Error *error);

#endif
