/* The agent's side of the protocol: any number of games on one connection. */
#ifndef AGENT_PLAYERS_CLIENT_H
#define AGENT_PLAYERS_CLIENT_H

#include "agent/players/player.h"
#include "common/protocol/terms.h"

typedef struct {
    const char *host; /* NULL for this machine */
    int port;
    /* Start from terms_default() and terms_read_environment(), then apply --game and -t. */
    const Game *game;
    TimeControl clock;
    /* Called once, after connecting, so that a large table does not delay the connection. Returns
     * NULL and an error on failure. */
    Player *(*create_player)(void *context, Error *error);
    void *context;
} ClientSettings;

/* Connects, retrying a refused connection for a few seconds, and plays until `end.` or the end of
 * the input. Calls `new_game` at every `start`, and destroys the player. Fails on an unknown host,
 * no server, or an impossible message. */
bool client_run(const ClientSettings *settings, Error *error);

#endif
