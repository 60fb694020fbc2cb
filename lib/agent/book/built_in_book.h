/* The book that the build embeds: a pack for each opening in lib/agent/book/openings. */
#ifndef AGENT_BOOK_BUILT_IN_BOOK_H
#define AGENT_BOOK_BUILT_IN_BOOK_H

#include "agent/book/pack.h"

Packs built_in_book_packs(void);

/* X's winning move, or NO_MOVE. It reads the packs in place, so that a game loads nothing. */
Move built_in_book_move(const GameState *state);

/* Whether O is to move and the book proves that X wins. */
bool built_in_book_defeats(const GameState *state);

#endif
