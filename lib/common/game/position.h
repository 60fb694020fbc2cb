/* A game so far: its moves, the state they lead to, and their notation. */
#ifndef COMMON_GAME_POSITION_H
#define COMMON_GAME_POSITION_H

#include "common/game/game.h"

enum {
    POSITION_MAX_MOVES = 2560, /* Moxie's 2,500 turns, and every extra hop */
    POSITION_TEXT = POSITION_MAX_MOVES * GAME_MOVE_TEXT
};

typedef struct {
    const Game *game;
    GameState state;
    int length;
    Move moves[POSITION_MAX_MOVES];
} Position;

void position_start(Position *position, const Game *game);

/* The move must be legal. */
void position_play(Position *position, Move move);

/* How a game that is over by its rules came to an end. */
Cause cause_of_ending(const Position *position);

/* Reads `start`, or moves separated by spaces or commas. The game may be over at the last move.
 * The error names the first bad move and why it is bad. */
bool position_parse(Position *position, const Game *game, const char *text, Error *error);

/* The moves with `separator`, at most one character, between them. */
void position_text(const Position *position, const char *separator, char text[POSITION_TEXT]);

#endif
