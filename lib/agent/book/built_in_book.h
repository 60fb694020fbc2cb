/* The book that the build embeds: lib/agent/book/book.txt. */
#ifndef AGENT_BOOK_BUILT_IN_BOOK_H
#define AGENT_BOOK_BUILT_IN_BOOK_H

#include "agent/book/book.h"

/* Adds all its entries. */
bool built_in_book_load(Book *book, Error *error);

/* X's winning move, or NO_MOVE. It reads the text in place, so that a game loads nothing. */
Move built_in_book_move(const GameState *state);

/* Whether O is to move and the book proves that X wins. */
bool built_in_book_defeats(const GameState *state);

#endif
