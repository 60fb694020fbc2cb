/* Why a game ended. */
#ifndef COMMON_PROTOCOL_CAUSE_H
#define COMMON_PROTOCOL_CAUSE_H

#include "common/game/position.h"

typedef enum {
    CAUSE_TRIPLE = ENDING_TRIPLE,
    CAUSE_FULL_BOARD = ENDING_FULL_BOARD,
    CAUSE_CAPTURES = ENDING_CAPTURES,     /* the loser has too few pieces left */
    CAUSE_TURN_LIMIT = ENDING_TURN_LIMIT, /* a draw */
    CAUSE_TIMEOUT,                        /* This and the rest are forfeits. */
    CAUSE_ILLEGAL_MOVE,
    CAUSE_DISCONNECT,
    CAUSE_NEVER_CONNECTED,
    CAUSE_COUNT
} Cause;

static inline bool cause_is_forfeit(Cause cause) {
    return cause >= CAUSE_TIMEOUT;
}

/* The enumerator's name in lower case: "triple", "full_board", ..., "never_connected". */
const char *cause_name(Cause cause);
bool cause_parse(const char *name, Cause *cause);

/* The name in messages and in servt's output, where the course's words must do: the last two
 * causes are "illegal_move". */
const char *cause_announced(Cause cause);

/* How a game that is over by its rules came to an end. */
Cause cause_of_ending(const Position *position);

#endif
