/* The one interface behind which the engine and the reference players choose moves. */
#ifndef AGENT_PLAYERS_PLAYER_H
#define AGENT_PLAYERS_PLAYER_H

#include "agent/search/settings.h"
#include "agent/search/verdict.h"
#include "common/base/meter.h"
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
    int rung;     /* which one PLAYER_RUNG is: 2, 4 ... 16. It obeys none of the limits above. */
    bool verbose; /* depth, score, nodes, speed and best line on stderr */
    EngineSettings engine;
} PlayerSettings;

/* One request for a move, in a game that is not over. */
typedef struct {
    const Position *position;
    double asked_at;     /* system_seconds() when the request came */
    double seconds_left; /* on the clock at that moment, this move's increment included */
    double increment;
    double lag; /* how long a thread may wait for a CPU: see `load_lag` */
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

/* The engine is the game's strongest player; the others are the reference players. */
typedef enum {
    PLAYER_ENGINE,
    PLAYER_RANDOM,
    PLAYER_MINIMAX,
    PLAYER_ALPHABETA,
    PLAYER_MCTS,
    PLAYER_RUNG
} PlayerKind;

/* `rung` is set for PLAYER_RUNG. The error lists the names. */
bool player_find_kind(const char *name, PlayerKind *kind, int *rung, Error *error);

/* NULL and an error when memory runs out. */
Player *player_create(PlayerKind kind, const PlayerSettings *settings, Error *error);

/* The rest is for the files that hold the players. These are what `player_create` chooses from. */
typedef Player *PlayerFactory(const PlayerSettings *settings, Error *error);
PlayerFactory engine_player_create, small_player_create;
PlayerFactory random_player_create, minimax_player_create, alphabeta_player_create,
    mcts_player_create, rung_player_create;

/* Stops at the settings' limits, when the turn is abandoned, and in any case before the clock is in
 * danger. Without a move time, an early move may take `share` of the clock. `turn` must outlive
 * the meter. */
Meter player_meter(const PlayerSettings *settings, const Turn *turn, double share);

/* Prints depth, score, nodes, speed and line on stderr, if the settings ask for it. */
void player_report(const PlayerSettings *settings, const Turn *turn, const Verdict *verdict);

/* Zeroed memory for a player, or NULL and an error. */
void *player_allocate(size_t size, Error *error);

/* For players that remember nothing between games, or own nothing but themselves. */
void player_ignore_new_game(Player *player);
void player_free(Player *player);

#endif
