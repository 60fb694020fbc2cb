/* Follows a book's strategy against every legal reply, down to its end positions.
 *
 * This is the check on the prover, so it shares nothing with it: it knows only the referee's plain
 * rules, with no patterns, safe moves or pruning. checker.h takes over at the end positions. */
#ifndef AGENT_BOOK_STRATEGY_H
#define AGENT_BOOK_STRATEGY_H

#include "agent/book/book.h"

/* False, with the error set, ends the walk. */
typedef bool StrategyVisitor(void *context, const BookEntry *entry, Error *error);

/* Visits the opening's `proven` entry, or every such entry if `opening` is NULL, and once each
 * entry that play from there can reach. Fails at the first line of play that the book leaves
 * unanswered or lets O win or draw. */
bool strategy_walk(const Book *book, const GameState *opening, StrategyVisitor *visit,
                   void *context, Error *error);

/* Adds the entries of that walk to `copy`. */
bool strategy_copy(const Book *book, const GameState *opening, Book *copy, Error *error);

#endif
