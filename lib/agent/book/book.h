/* Claims about X's win, in memory: an opening book, or the results of an unfinished proof.
 * Positions that a symmetry or a transposition makes equal share one entry. */
#ifndef AGENT_BOOK_BOOK_H
#define AGENT_BOOK_BOOK_H

#include "common/game/position.h"

enum { BOOK_MOST_ENTRIES = 1 << 22, BOOK_MOST_DIGITS = 82 };

typedef enum {
    BOOK_PROVEN, /* O is to move, and every reply has an entry or loses at once */
    BOOK_SPLIT,  /* X wins by the move, and the same holds after it */
    BOOK_END,    /* X wins by the move, and the solver proves the rest */
    BOOK_FAILS   /* X is to move and has no win */
} BookKind;

/* An unfinished game in little room. */
typedef struct {
    GameState state;
    char digits[BOOK_MOST_DIGITS + 1];
} BookPosition;

typedef struct {
    BookPosition position;
    BookKind kind;
    Move move;  /* for BOOK_SPLIT and BOOK_END */
    bool whole; /* `book_is_whole` has said so */
} BookEntry;

/* All zero is an empty book. */
typedef struct {
    BookEntry *entries; /* in the order added */
    int count;
    int capacity;
    int *slots; /* by hash, an entry's index plus one; twice the capacity */
} Book;

void book_free(Book *book);

/* Of two entries for one position the first stands, unless it claims a win and is not whole. Fails
 * if the two contradict each other. */
bool book_add(Book *book, const BookEntry *entry, Error *error);

/* False, with the error set, ends a walk through entries. */
typedef bool BookVisitor(void *context, const BookEntry *entry, Error *error);

/* `book_add`, with the book as the context. */
BookVisitor book_collect;

/* Adds the entry only if its position has none. `index` gets that of the one that stands. */
bool book_add_if_new(Book *book, const BookEntry *entry, int *index, Error *error);

/* The entry for a position, or NULL. It lasts until the next `book_add`. */
const BookEntry *book_find(const Book *book, const GameState *state);

/* Whether the position's entry claims a win, and the book holds the whole strategy under it, down
 * to end positions. A claim counts for nothing without that. */
bool book_is_whole(Book *book, const GameState *state);

/* The entry's move as it is played in `state`, or NO_MOVE if the entry is for another position. */
Move book_move_in(const BookEntry *entry, const GameState *state);

/* Whether the marks and the board in play are the same, or mirror images. */
bool book_same_position(const GameState *one, const GameState *other);

/* Whether the side to move can complete a line. X needs no entry then. */
bool book_can_win_at_once(const GameState *state);

BookPosition book_position(const Position *position);
BookPosition book_position_after(const BookPosition *position, Move move);

#endif
