/* A move that misses a win at once, or allows one. The rules alone show it, so every review and
 * every replay marks it in the same words, whoever was winning. */
#ifndef COMMON_GAME_BLUNDER_H
#define COMMON_GAME_BLUNDER_H

#include "common/game/phrase.h"

enum { BLUNDER_FACT = 2 * PHRASE_TEXT, BLUNDER_TEXT = 5 * PHRASE_TEXT };

typedef struct {
    Move win;                /* the one that was missed, or NO_MOVE */
    bool avoidable;          /* false if every move allows a win at once */
    char fact[BLUNDER_FACT]; /* "lets O complete 3-5-7 in board 1" */
    char text[BLUNDER_TEXT]; /* whole sentences: who played what, and the fact */
} Blunder;

/* Whether the move, which must be legal, is one. */
bool blunder_find(const Game *game, const GameState *state, Move move, Blunder *blunder);

#endif
