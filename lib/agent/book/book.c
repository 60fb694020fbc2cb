#include "agent/book/book.h"

#include "common/base/random.h"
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

/* The same for every mirror image. With the few marks of a book's positions, it is far cheaper than
 * making the images, as the game's own hash does. */
static uint64_t symmetric_hash(const GameState *state) {
    uint64_t sums[GRID_SYMMETRIES] = {0}, hash = 0;
    for (int place = 0; place < 2 * GRID_CELLS; place++) {
        int side = place / GRID_CELLS, board = place % GRID_CELLS;
        for (unsigned marks = state->marks[side][board]; marks != 0; marks &= marks - 1) {
            for (int i = 0; i < GRID_SYMMETRIES; i++) {
                uint64_t mark = GRID_IMAGE[i][board] << 5 | GRID_IMAGE[i][grid_first(marks)] << 1;
                sums[i] += random_mix(mark + side + 1);
            }
        }
    }
    for (int i = 0; i < GRID_SYMMETRIES; i++) {
        hash += random_mix(sums[i] + GRID_IMAGE[i][state->focus]);
    }
    return hash;
}

/* The position's slot, or the free one where it belongs. */
static int *slot_of(const Book *book, const GameState *state) {
    uint64_t slot_count = 2 * (uint64_t)book->capacity;
    for (uint64_t at = symmetric_hash(state);; at++) {
        int *slot = &book->slots[at & (slot_count - 1)];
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

static BookEntry *find(const Book *book, const GameState *state) {
    int slot = book->count > 0 ? *slot_of(book, state) : 0;
    return slot > 0 ? &book->entries[slot - 1] : NULL;
}

const BookEntry *book_find(const Book *book, const GameState *state) {
    return find(book, state);
}

static bool answers_every_reply(Book *book, const GameState *state) {
    bool answered = state->outcome == OUTCOME_NONE || state->outcome == OUTCOME_X_WINS;
    Move replies[GAME_MAX_MOVES];
    for (int i = NINEBOARD.legal_moves(state, replies) - 1; i >= 0 && answered; i--) {
        GameState after = *state;
        NINEBOARD.play(&after, replies[i]);
        answered = book_can_win_at_once(&after) || book_is_whole(book, &after);
    }
    return answered;
}

bool book_is_whole(Book *book, const GameState *state) {
    BookEntry *entry = state->outcome == OUTCOME_NONE ? find(book, state) : NULL;
    if (entry == NULL || entry->kind == BOOK_FAILS) {
        return false;
    }
    if (!entry->whole) {
        GameState after = entry->position.state;
        if (entry->kind != BOOK_PROVEN) {
            NINEBOARD.play(&after, entry->move);
        }
        entry->whole = entry->kind == BOOK_END
                           ? after.outcome != OUTCOME_DRAW && !book_can_win_at_once(&after)
                           : answers_every_reply(book, &after);
    }
    return entry->whole;
}

bool book_add_if_new(Book *book, const BookEntry *entry, int *index, Error *error) {
    if (book->count == book->capacity && !grow(book, error)) {
        return false;
    }
    int *slot = slot_of(book, &entry->position.state);
    if (*slot == 0) {
        book->entries[book->count] = *entry;
        book->entries[book->count].whole = false;
        *slot = ++book->count;
    }
    *index = *slot - 1;
    return true;
}

bool book_add(Book *book, const BookEntry *entry, Error *error) {
    int earlier_count = book->count, index = 0;
    if (!book_add_if_new(book, entry, &index, error)) {
        return false;
    }
    BookEntry *place = &book->entries[index];
    if (index < earlier_count && place->kind != BOOK_FAILS &&
        !book_is_whole(book, &entry->position.state)) {
        *place = *entry;
        place->whole = false;
    }
    return (place->kind == BOOK_FAILS) == (entry->kind == BOOK_FAILS) ||
           error_set(error, "%s is said both to win and to fail", entry->position.digits);
}

bool book_collect(void *book, const BookEntry *entry, Error *error) {
    return book_add(book, entry, error);
}

bool book_same_position(const GameState *one, const GameState *other) {
    return symmetry_between(one, other) >= 0;
}

bool book_can_win_at_once(const GameState *state) {
    return state->outcome == OUTCOME_NONE &&
           grid_winning_cells(state->marks[state->side][state->focus],
                              state->marks[side_other(state->side)][state->focus]) != 0;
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
