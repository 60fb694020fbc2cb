/* Proven facts about X's win: a strategy book, or the saved work of a proof. docs/proofs.md gives
 * the format. Positions that a symmetry or another order of moves makes equal share one entry. */
#ifndef AGENT_BOOK_BOOK_H
#define AGENT_BOOK_BOOK_H

#include "common/game/position.h"

#define BOOK_HEADER "nineboard proof 1\n"

enum { BOOK_MOST_ENTRIES = 1 << 22, BOOK_MOST_DIGITS = 82, BOOK_LINE_TEXT = BOOK_MOST_DIGITS + 16 };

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
    Move move; /* for BOOK_SPLIT and BOOK_END */
} BookEntry;

/* All zero is an empty book. */
typedef struct {
    BookEntry *entries; /* in the order added */
    int count;
    int capacity;
    int *slots; /* by hash, an entry's index plus one; twice the capacity */
} Book;

void book_free(Book *book);

/* Of two entries for one position the first stands. Fails if they contradict each other. */
bool book_add(Book *book, const BookEntry *entry, Error *error);

/* The entry for a position, or NULL. It lasts until the next `book_add`. */
const BookEntry *book_find(const Book *book, const GameState *state);

/* The entry's move as it is played in `state`, or NO_MOVE if the entry is for another position. */
Move book_move_in(const BookEntry *entry, const GameState *state);

BookPosition book_position(const Position *position);
BookPosition book_position_after(const BookPosition *position, Move move);

#endif
