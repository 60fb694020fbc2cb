/* Follows a book's strategies against every legal reply.
 *
 * This is the check on the prover, so it shares nothing with it: it knows only the referee's plain
 * rules, with no patterns, safe moves or pruning. */
#ifndef AGENT_BOOK_BOOK_WALK_H
#define AGENT_BOOK_BOOK_WALK_H

#include "agent/book/book.h"

typedef void BookVisitor(void *context, const BookEntry *entry);

/* Visits the proven openings, and then once each entry that play from them can reach. Fails at the
 * first line of play that the book leaves unanswered or lets O win or draw. What follows an end
 * entry's move is not checked. */
bool book_walk(const Book *book, BookVisitor *visit, void *context, Error *error);

#endif
