#include "agent/book/built_in_book.h"

#include "common/game/grid.h"
#include "common/game/nineboard.h"

extern const unsigned char book_packs[];
extern const size_t book_packs_size;

Packs built_in_book_packs(void) {
    return (Packs){book_packs, book_packs + book_packs_size};
}

Move built_in_book_move(const GameState *state) {
    Packs packs = built_in_book_packs();
    for (Pack pack; state->side == SIDE_X && pack_take(&packs, &pack, NULL);) {
        BookEntry entry;
        if (pack_find(&pack, state, &entry) && entry.kind != BOOK_FAILS) {
            return book_move_in(&entry, state);
        }
    }
    return NO_MOVE;
}

/* Whether the book's move in some position leads to this one. An end position's move is known only
 * in this way, as the book holds nothing after it. */
static bool follows_book_move(const GameState *state) {
    uint16_t cell = (uint16_t)(1U << state->focus);
    for (int board = 0; board < GRID_CELLS; board++) {
        GameState before = *state;
        before.marks[SIDE_X][board] &= (uint16_t)~cell;
        before.side = SIDE_X;
        before.focus = (int8_t)board;
        before.turns--;
        Move move = state->marks[SIDE_X][board] & cell ? built_in_book_move(&before) : NO_MOVE;
        if (move != NO_MOVE) {
            NINEBOARD.play(&before, move);
            if (book_same_position(&before, state)) {
                return true;
            }
        }
    }
    return false;
}

static bool answers_every_reply(const GameState *state) {
    Move replies[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(state, replies);
    bool defeats = true;
    for (int i = 0; i < count && defeats; i++) {
        GameState after = *state;
        NINEBOARD.play(&after, replies[i]);
        defeats = after.outcome == OUTCOME_NONE &&
                  (book_can_win_at_once(&after) || built_in_book_move(&after) != NO_MOVE);
    }
    return defeats;
}

bool built_in_book_defeats(const GameState *state) {
    return state->side == SIDE_O && (follows_book_move(state) || answers_every_reply(state));
}
