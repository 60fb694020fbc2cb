/* Follows a book's strategy against every legal reply, down to its end positions.
 *
 * It shares nothing with the prover: it knows only the referee's plain rules, with no patterns,
 * safe moves or pruning. */
#ifndef AGENT_BOOK_STRATEGY_H
#define AGENT_BOOK_STRATEGY_H

#include "agent/book/book.h"

/* Visits the opening's `proven` entry, or every such entry if `opening` is NULL, and once each
 * entry that play from there can reach. Fails at the first line of play that the book leaves
 * unanswered or lets O win or draw. */
bool strategy_walk(const Book *book, const GameState *opening, BookVisitor *visit, void *context,
                   Error *error);

/* Adds the entries of that walk to `copy`. */
bool strategy_copy(const Book *book, const GameState *opening, Book *copy, Error *error);

/* Entries of a book, by index. All zero is an empty list. */
typedef struct {
    int *indices;
    int count, capacity;
} EntryList;

bool entry_list_add(EntryList *list, int index, Error *error);

/* Sets the flag of each entry in the list. */
void entry_list_mark(const EntryList *list, bool *flags);

/* The entries that play can reach from a position with O to move, in the order of the walk. */
typedef struct {
    BookPosition root;
    EntryList splits, ends;
} Strategy;

/* Fails as the walk does. It must be freed even so. */
bool strategy_list(Strategy *strategy, const Book *book, const BookPosition *root, Error *error);
void strategy_free(Strategy *strategy);

#endif
