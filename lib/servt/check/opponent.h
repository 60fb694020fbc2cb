/* A nine-board opponent that steers a game towards what `servt check` wants to see. */
#ifndef SERVT_CHECK_OPPONENT_H
#define SERVT_CHECK_OPPONENT_H

#include "common/base/random.h"
#include "common/game/position.h"

typedef enum {
    AIM_WIN,
    AIM_LOSE,
    AIM_LAST_CELL, /* the agent must play on a board where only cell 9 is free */
    AIM_DRAW
} Aim;

typedef struct {
    Aim aim;
    bool leaves; /* It abandons the game as soon as the agent has moved. */
    Side side;
    Random *random;
} Opponent;

/* A Chooser whose context is the opponent. */
bool opponent_choose(void *context, const Position *position, Move *move);

/* Whether the side to move has only cell 9 to choose. */
bool opponent_only_last_cell(const GameState *state);

#endif
