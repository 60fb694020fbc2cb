#include "agent/book/built_in_book.h"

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

bool built_in_book_defeats(const GameState *state) {
    Move replies[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(state, replies);
    bool defeats = state->side == SIDE_O;
    for (int i = 0; i < count && defeats; i++) {
        GameState after = *state;
        NINEBOARD.play(&after, replies[i]);
        defeats = after.outcome == OUTCOME_NONE &&
                  (book_can_win_at_once(&after) || built_in_book_move(&after) != NO_MOVE);
    }
    return defeats;
}
