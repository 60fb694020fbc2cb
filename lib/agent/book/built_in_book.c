#include "agent/book/built_in_book.h"

#include "agent/book/book_file.h"
#include "common/game/grid.h"
#include "common/game/nineboard.h"

#include <string.h>

/* As `book_save` wrote it: the header, then an entry on each line. */
extern const unsigned char book_text[];

static const char *first_line(void) {
    return (const char *)book_text + strlen(BOOK_HEADER);
}

static const char *next_line(const char *line) {
    return strchr(line, '\n') + 1;
}

static bool parse_line(const char *line, BookEntry *entry, Error *error) {
    char copy[BOOK_LINE_TEXT];
    snprintf(copy, sizeof copy, "%.*s", (int)strcspn(line, "\n"), line);
    return book_parse_entry(copy, entry, error);
}

bool built_in_book_load(Book *book, Error *error) {
    for (const char *line = first_line(); *line != '\0'; line = next_line(line)) {
        BookEntry entry;
        if (!parse_line(line, &entry, error) || !book_add(book, &entry, error)) {
            return false;
        }
    }
    return true;
}

/* A tally counts the marks by cell, 7 bits for each. The order of the moves cannot change it. */
static uint64_t tally_of_digits(const char *digits, int marks) {
    uint64_t tally = 0;
    for (int i = 1; i <= marks; i++) {
        tally += 1ULL << 7 * (digits[i] - '1');
    }
    return tally;
}

static uint64_t tally_of_image(const GameState *state, int symmetry) {
    uint64_t tally = 0;
    for (int board = 0; board < GRID_CELLS; board++) {
        unsigned marks = state->marks[SIDE_X][board] | state->marks[SIDE_O][board];
        for (; marks != 0; marks &= marks - 1) {
            tally += 1ULL << 7 * GRID_IMAGE[symmetry][grid_first(marks)];
        }
    }
    return tally;
}

/* Only lines of the right length and tally are parsed. */
static Move find_move(const GameState *state) {
    uint64_t tallies[GRID_SYMMETRIES];
    for (int symmetry = 0; symmetry < GRID_SYMMETRIES; symmetry++) {
        tallies[symmetry] = tally_of_image(state, symmetry);
    }
    Move move = NO_MOVE;
    for (const char *line = first_line(); *line != '\0' && move == NO_MOVE;
         line = next_line(line)) {
        if (strchr(line, ' ') - line != state->turns + 1) {
            continue;
        }
        uint64_t tally = tally_of_digits(line, state->turns);
        bool likely = false;
        for (int symmetry = 0; symmetry < GRID_SYMMETRIES; symmetry++) {
            likely |= tally == tallies[symmetry];
        }
        BookEntry entry;
        move = likely && parse_line(line, &entry, NULL) ? book_move_in(&entry, state) : NO_MOVE;
    }
    return move;
}

/* The openings come first. Most games hold none of their marks, and need look no further. */
static bool holds_an_opening(const GameState *state) {
    BookEntry entry;
    for (const char *line = first_line();
         *line != '\0' && parse_line(line, &entry, NULL) && entry.kind == BOOK_PROVEN;
         line = next_line(line)) {
        for (int symmetry = 0; symmetry < GRID_SYMMETRIES; symmetry++) {
            const uint8_t *image_of = GRID_IMAGE[symmetry];
            if (state->marks[SIDE_X][image_of[line[0] - '1']] >> image_of[line[1] - '1'] & 1) {
                return true;
            }
        }
    }
    return false;
}

Move built_in_book_move(const GameState *state) {
    return state->side == SIDE_X && holds_an_opening(state) ? find_move(state) : NO_MOVE;
}

bool built_in_book_defeats(const GameState *state) {
    Move replies[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(state, replies);
    bool defeats = state->side == SIDE_O;
    for (int i = 0; i < count && defeats; i++) {
        GameState after = *state;
        NINEBOARD.play(&after, replies[i]);
        const uint16_t *x = after.marks[SIDE_X], *o = after.marks[SIDE_O];
        defeats = after.outcome == OUTCOME_NONE &&
                  (grid_winning_cells(x[after.focus], o[after.focus]) != 0 ||
                   built_in_book_move(&after) != NO_MOVE);
    }
    return defeats;
}
