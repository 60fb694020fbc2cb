/* The one interface behind which the engine and the reference players choose moves. */
#ifndef AGENT_PLAYERS_PLAYER_H
#define AGENT_PLAYERS_PLAYER_H

#include "agent/search/settings.h"
#include "common/game/position.h"

/* A limit of 0 is no limit. Without any, an engine spends the clock and a reference player
 * keeps to a default limit. */
typedef struct {
    const Game *game;
    int depth;
    uint64_t nodes;
    double move_seconds;
    double usual_seconds; /* about what the clock allows a move; 0 if not known */
    uint64_t seed;
    bool verbose; /* depth, score, nodes, speed and best line on stderr */
    EngineSettings engine;
} PlayerSettings;

/* One request for a move, in a game that is not over. */
typedef struct {
    const Position *position;
    double asked_at;     /* system_seconds() when the request came */
    double seconds_left; /* on the clock at that moment, this move's increment included */
    double increment;
    /* True once nobody wants the answer. One system call: ask every few milliseconds at most, and
     * only from the calling thread. May be NULL. */
    bool (*abandoned)(void *context);
    void *context;
} Turn;

typedef struct Player Player;
struct Player {
    /* Always a legal move. */
    Move (*choose)(Player *player, const Turn *turn);
    void (*new_game)(Player *player);
    void (*destroy)(Player *player);
};

#endif
