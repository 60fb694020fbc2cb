/* Brings an unmodified agent to a position, and takes its move there.
 *
 * The course's protocol cannot set a position up: an agent must make its own moves. So the referee
 * plays the other side's, and stops if the agent leaves the game. */
#ifndef SERVT_REFEREE_REPLAY_H
#define SERVT_REFEREE_REPLAY_H

#include "servt/referee/referee.h"

typedef enum {
    REPLAY_ANSWERED,  /* in the position */
    REPLAY_DEPARTED,  /* on the way, with a move that is not the position's */
    REPLAY_FORFEITED, /* in the position or on the way, as the record's note says */
    REPLAY_FAILED     /* the error says why: it did not connect, or the waits were stopped */
} ReplayStatus;

typedef struct {
    Position position; /* where the agent answered, departed or forfeited */
    Move move;         /* what it played there, unless it forfeited... */
    double seconds;    /* ...and how long it took */
    GameRecord record;
} LastReply;

/* The agent is the side to move in `position`, which is unfinished and holds its game's dealt
 * moves. With `direct`, it is sent all of the position at once, as nth_move. */
ReplayStatus replay_ask(const Launch *launch, const Position *position, bool direct,
                        LastReply *reply, Error *error);

#endif
