#include "agent/book/book.h"

#include "common/game/grid.h"
#include "common/game/nineboard.h"

#include <stdlib.h>
#include <string.h>

/* The symmetry that takes one position to the other, or -1. No hash is trusted here. */
static int symmetry_between(const GameState *from, const GameState *to) {
    for (int symmetry = 0; symmetry < GRID_SYMMETRIES && from->turns == to->turns; symmetry++) {
        if (GRID_IMAGE[symmetry][from->focus] == (uint8_t)to->focus) {
            GameState image = nineboard_transform(from, symmetry);
            if (memcmp(image.marks, to->marks, sizeof image.marks) == 0) {
                return symmetry;
            }
        }
    }
    return -1;
}

/* The position's slot, or the free one where it belongs. */
static int *slot_of(const Book *book, const GameState *state) {
    uint64_t slot_count = 2 * (uint64_t)book->capacity;
    for (uint64_t at = NINEBOARD.canonical_hash(state);; at++) {
        int *slot = &book->slots[at % slot_count];
        if (*slot == 0 || symmetry_between(&book->entries[*slot - 1].position.state, state) >= 0) {
            return slot;
        }
    }
}

static bool grow(Book *book, Error *error) {
    if (book->capacity >= BOOK_MOST_ENTRIES) {
        return error_set(error, "more than %d positions", BOOK_MOST_ENTRIES);
    }
    int capacity = book->capacity > 0 ? 4 * book->capacity : 256;
    BookEntry *entries = realloc(book->entries, capacity * sizeof *entries);
    book->entries = entries != NULL ? entries : book->entries;
    int *slots = entries != NULL ? calloc(2 * (size_t)capacity, sizeof *slots) : NULL;
    if (slots == NULL) {
        return error_set(error, "not enough memory for %d positions", capacity);
    }
    free(book->slots);
    book->slots = slots;
    book->capacity = capacity;
    for (int index = 0; index < book->count; index++) {
        *slot_of(book, &entries[index].position.state) = index + 1;
    }
    return true;
}

void book_free(Book *book) {
    free(book->entries);
    free(book->slots);
    *book = (Book){0};
}

bool book_add(Book *book, const BookEntry *entry, Error *error) {
    if (book->count == book->capacity && !grow(book, error)) {
        return false;
    }
    int *slot = slot_of(book, &entry->position.state);
    if (*slot == 0) {
        book->entries[book->count++] = *entry;
        *slot = book->count;
    }
    return (book->entries[*slot - 1].kind == BOOK_FAILS) == (entry->kind == BOOK_FAILS) ||
           error_set(error, "%s is said both to win and to fail", entry->position.digits);
}

const BookEntry *book_find(const Book *book, const GameState *state) {
    int slot = book->count > 0 ? *slot_of(book, state) : 0;
    return slot > 0 ? &book->entries[slot - 1] : NULL;
}

Move book_move_in(const BookEntry *entry, const GameState *state) {
    int symmetry = symmetry_between(&entry->position.state, state);
    return symmetry < 0 ? NO_MOVE : (Move)GRID_IMAGE[symmetry][entry->move];
}

BookPosition book_position(const Position *position) {
    BookPosition small = {.state = position->state};
    for (int i = 0; i < position->length; i++) {
        small.digits[i] = (char)('1' + position->moves[i]);
    }
    return small;
}

BookPosition book_position_after(const BookPosition *position, Move move) {
    BookPosition after = *position;
    NINEBOARD.play(&after.state, move);
    after.digits[after.state.turns] = (char)('1' + move);
    return after;
}
