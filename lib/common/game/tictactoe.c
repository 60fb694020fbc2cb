#include "common/game/tictactoe.h"

#include "common/base/random.h"
#include "common/game/grid.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LINE_COUNT_WEIGHT = 20 };

static unsigned blank_cells(const GameState *state) {
    return GRID_FULL & ~(state->marks[SIDE_X][0] | state->marks[SIDE_O][0]);
}

static int legal_moves(const GameState *state, Move moves[GAME_MAX_MOVES]) {
    return state->outcome == OUTCOME_NONE ? grid_list_cells(blank_cells(state), moves) : 0;
}

static void start(GameState *state) {
    *state = (GameState){.side = SIDE_X, .focus = -1, .last_square = -1};
}

static void play(GameState *state, Move move) {
    state->marks[state->side][0] |= 1U << move;
    if (grid_has_line(state->marks[state->side][0])) {
        state->outcome = outcome_win_for(state->side);
    } else if (blank_cells(state) == 0) {
        state->outcome = OUTCOME_DRAW;
    }
    state->last_square = (int8_t)move;
    state->side = side_other(state->side);
    state->turns++;
}

static uint64_t canonical_hash(const GameState *state) {
    unsigned least = ~0U;
    for (int symmetry = 0; symmetry < GRID_SYMMETRIES; symmetry++) {
        unsigned image = grid_transform(state->marks[SIDE_X][0], symmetry) |
                         grid_transform(state->marks[SIDE_O][0], symmetry) << GRID_CELLS;
        least = image < least ? image : least;
    }
    return random_mix(least);
}

static int evaluate(const GameState *state) {
    unsigned own = state->marks[state->side][0];
    unsigned other = state->marks[side_other(state->side)][0];
    return LINE_COUNT_WEIGHT * (grid_line_count(own, other) - grid_line_count(other, own));
}

static void move_text(Move move, char text[GAME_MOVE_TEXT]) {
    text[0] = (char)('a' + move);
    text[1] = '\0';
}

/* The cell that `text` names, or -1. */
static int read_cell(const char *text) {
    char name = text[0];
    int end = 0;
    sscanf(text, "( mark %c )%n", &name, &end);
    if (name == '\0' || text[end > 0 ? end : 1] != '\0') {
        return -1;
    }
    int letter = tolower((unsigned char)name);
    if (letter >= 'a' && letter <= 'i') {
        return letter - 'a';
    }
    return name >= '1' && name <= '9' ? name - '1' : -1;
}

static bool parse_move(const GameState *state, const char *text, Move *move, Error *error) {
    int cell = read_cell(text);
    if (cell < 0) {
        return error_set(error, "a move is a cell: a to i, 1 to 9, or as in (mark e)");
    }
    if ((blank_cells(state) >> cell & 1) == 0) {
        return error_set(error, "cell %c is taken", 'a' + cell);
    }
    *move = (Move)cell;
    return true;
}

static char letter_at(const GameState *state, int cell) {
    return game_mark_letter(state, 0, cell, cell == state->last_square);
}

/* The cells' names stand beside the board. */
static void draw(const GameState *state, char text[GAME_DRAWING_TEXT]) {
    for (int first = 0; first < GRID_CELLS; first += 3) {
        text += snprintf(text, 32, " %c %c %c    %c %c %c\n", letter_at(state, first),
                         letter_at(state, first + 1), letter_at(state, first + 2), 'a' + first,
                         'b' + first, 'c' + first);
    }
    stpcpy(text, "\n");
}

static const char *const ROLES[] = {"xplayer", "oplayer"};

/* 0 for X, 1 for O, 2 for neither. */
static int holder(const GameState *state, int cell) {
    return blank_cells(state) >> cell & 1 ? 2 : state->marks[SIDE_O][0] >> cell & 1;
}

static void tell_legal_moves(const GameState *state, Side side, FILE *out) {
    if (state->outcome != OUTCOME_NONE) {
        return;
    }
    if (side != state->side) {
        fprintf(out, "(legal %s noop)\n", ROLES[side]);
        return;
    }
    for (unsigned cells = blank_cells(state); cells != 0; cells &= cells - 1) {
        fprintf(out, "(legal %s (mark %c))\n", ROLES[side], 'a' + grid_first(cells));
    }
}

static void tell_goals(const GameState *state, FILE *out) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int goal = state->outcome == outcome_win_for(side) ? 100 : 0;
        fprintf(out, "(goal %s %d)\n", ROLES[side], state->outcome == OUTCOME_DRAW ? 50 : goal);
    }
}

static void describe(const GameState *state, FILE *out) {
    static const char *const RELATIONS[] = {"ecks", "oh", "blank"};
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        fprintf(out, "(true (%s %c))\n", RELATIONS[holder(state, cell)], 'a' + cell);
    }
    fprintf(out, "(true (control %s))\n", ROLES[state->side]);
    tell_legal_moves(state, SIDE_X, out);
    tell_legal_moves(state, SIDE_O, out);
    fputs(state->outcome == OUTCOME_NONE ? "(not terminal)\n" : "terminal\n", out);
    if (state->outcome != OUTCOME_NONE) {
        tell_goals(state, out);
    }
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        fprintf(out, "(view (cell %d %d %c))\n", cell / 3 + 1, cell % 3 + 1,
                "xob"[holder(state, cell)]);
    }
    fprintf(out, "(view (control %s))\n", ROLES[state->side]);
}

const Game TICTACTOE = {
    .name = "tictactoe",
    .layout = {.boards_across = 1, .cells_across = 3, .cell_names = "a b c d e f g h i"},
    .cell_moves = GRID_CELLS,
    .start = start,
    .legal_moves = legal_moves,
    .play = play,
    .canonical_hash = canonical_hash,
    .evaluate = evaluate,
    .move_text = move_text,
    .parse_move = parse_move,
    .draw = draw,
    .describe = describe,
};
