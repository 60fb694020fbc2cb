#include "agent/book/strategy.h"

#include "common/game/nineboard.h"

#include <stdlib.h>

typedef struct {
    const Book *book;
    BookVisitor *visit;
    void *context;
    bool *visited; /* by entry */
    Error *error;
} Walk;

/* By trying every move, so that a fault in a shortcut cannot hide a missing entry. */
static bool can_win_at_once(const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    for (int i = NINEBOARD.legal_moves(state, moves) - 1; i >= 0; i--) {
        GameState after = *state;
        NINEBOARD.play(&after, moves[i]);
        if (after.outcome == outcome_win_for(state->side)) {
            return true;
        }
    }
    return false;
}

static bool x_has_won(const Walk *walk, const BookPosition *end) {
    return end->state.outcome == OUTCOME_X_WINS ||
           error_set(walk->error, "the book allows %s, which %s", end->digits,
                     end->state.outcome == OUTCOME_DRAW ? "is a draw" : "O wins");
}

static bool walk_replies(Walk *walk, const BookPosition *position);

static bool walk_answer(Walk *walk, const BookPosition *position) {
    if (position->state.outcome != OUTCOME_NONE) {
        return x_has_won(walk, position);
    }
    if (can_win_at_once(&position->state)) {
        return true;
    }
    const BookEntry *entry = book_find(walk->book, &position->state);
    if (entry == NULL || entry->kind == BOOK_FAILS) {
        return error_set(walk->error, "the book has no move after %s", position->digits);
    }
    bool *visited = &walk->visited[entry - walk->book->entries];
    if (*visited) {
        return true;
    }
    *visited = true;
    if (!walk->visit(walk->context, entry, walk->error)) {
        return false;
    }
    BookPosition after = book_position_after(position, book_move_in(entry, &position->state));
    if (after.state.outcome != OUTCOME_NONE) {
        return x_has_won(walk, &after);
    }
    if (entry->kind == BOOK_END && book_can_win_at_once(&after.state)) {
        return error_set(walk->error, "the book's move %c after %s does not win: O wins at once",
                         after.digits[after.state.turns], position->digits);
    }
    return entry->kind == BOOK_END || walk_replies(walk, &after);
}

static bool walk_replies(Walk *walk, const BookPosition *position) {
    Move replies[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(&position->state, replies);
    for (int i = 0; i < count; i++) {
        BookPosition after = book_position_after(position, replies[i]);
        if (!walk_answer(walk, &after)) {
            return false;
        }
    }
    return true;
}

static bool is_chosen(const BookEntry *entry, const GameState *opening) {
    return entry->kind == BOOK_PROVEN &&
           (opening == NULL || book_same_position(&entry->position.state, opening));
}

bool strategy_walk(const Book *book, const GameState *opening, BookVisitor *visit, void *context,
                   Error *error) {
    Walk walk = {book, visit, context, calloc(book->count + 1, sizeof(bool)), error};
    if (walk.visited == NULL) {
        return error_set(error, "out of memory");
    }
    bool sound = true;
    for (int i = 0; i < book->count && sound; i++) {
        const BookEntry *entry = &book->entries[i];
        if (is_chosen(entry, opening)) {
            sound = visit(context, entry, error) && walk_replies(&walk, &entry->position);
        }
    }
    free(walk.visited);
    return sound;
}

bool strategy_copy(const Book *book, const GameState *opening, Book *copy, Error *error) {
    return strategy_walk(book, opening, book_collect, copy, error);
}

bool entry_list_add(EntryList *list, int index, Error *error) {
    if (list->count == list->capacity) {
        int *larger = realloc(list->indices, (2 * list->capacity + 64) * sizeof *larger);
        if (larger == NULL) {
            return error_set(error, "out of memory");
        }
        *list = (EntryList){larger, list->count, 2 * list->capacity + 64};
    }
    list->indices[list->count++] = index;
    return true;
}

void entry_list_mark(const EntryList *list, bool *flags) {
    for (int i = 0; i < list->count; i++) {
        flags[list->indices[i]] = true;
    }
}

typedef struct {
    Strategy *strategy;
    const Book *book;
} Listing;

static bool list_entry(void *context, const BookEntry *entry, Error *error) {
    const Listing *listing = context;
    Strategy *strategy = listing->strategy;
    return entry_list_add(entry->kind == BOOK_END ? &strategy->ends : &strategy->splits,
                          (int)(entry - listing->book->entries), error);
}

bool strategy_list(Strategy *strategy, const Book *book, const BookPosition *root, Error *error) {
    *strategy = (Strategy){.root = *root};
    Walk walk = {book, list_entry, &(Listing){strategy, book},
                 calloc(book->count + 1, sizeof(bool)), error};
    bool sound =
        walk.visited != NULL ? walk_replies(&walk, root) : error_set(error, "out of memory");
    free(walk.visited);
    return sound;
}

void strategy_free(Strategy *strategy) {
    free(strategy->splits.indices);
    free(strategy->ends.indices);
}
