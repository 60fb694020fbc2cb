#include "common/game/nineboard.h"

#include "common/base/random.h"
#include "common/game/grid.h"

#include <string.h>

static unsigned empty_cells(const GameState *state, int board) {
    return GRID_FULL & ~(state->marks[SIDE_X][board] | state->marks[SIDE_O][board]);
}

static void start(GameState *state) {
    *state = (GameState){.side = SIDE_X, .focus = -1, .last_square = -1};
}

static int legal_moves(const GameState *state, Move moves[GAME_MAX_MOVES]) {
    if (state->outcome != OUTCOME_NONE) {
        return 0;
    }
    return grid_list_cells(state->focus < 0 ? GRID_FULL : empty_cells(state, state->focus), moves);
}

static void place_mark(GameState *state, int cell) {
    uint16_t *own = &state->marks[state->side][state->focus];
    *own |= 1U << cell;
    if (grid_has_line(*own)) {
        state->outcome = outcome_win_for(state->side);
    } else if (empty_cells(state, cell) == 0) {
        state->outcome = OUTCOME_DRAW;
    }
    state->last_square = (int8_t)(GRID_CELLS * state->focus + cell);
    state->side = side_other(state->side);
    state->turns++;
}

static void play(GameState *state, Move move) {
    if (state->focus >= 0) {
        place_mark(state, move);
    }
    state->focus = (int8_t)move;
}

GameState nineboard_transform(const GameState *state, int symmetry) {
    const uint8_t *image_of = GRID_IMAGE[symmetry];
    GameState image = *state;
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        for (int board = 0; board < GRID_CELLS; board++) {
            image.marks[side][image_of[board]] =
                (uint16_t)grid_transform(state->marks[side][board], symmetry);
        }
    }
    if (state->focus >= 0) {
        image.focus = (int8_t)image_of[state->focus];
    }
    if (state->last_square >= 0) {
        image.last_square = (int8_t)(GRID_CELLS * image_of[state->last_square / GRID_CELLS] +
                                     image_of[state->last_square % GRID_CELLS]);
    }
    return image;
}

static uint64_t hash_of_image(const GameState *state, int symmetry) {
    GameState image = nineboard_transform(state, symmetry);
    uint64_t hash = (uint64_t)image.focus + 2;
    for (int board = 0; board < GRID_CELLS; board++) {
        uint64_t pattern = image.marks[SIDE_X][board] | image.marks[SIDE_O][board] << GRID_CELLS;
        hash = random_mix(hash ^ pattern << 8);
    }
    return hash;
}

int nineboard_canonical_symmetry(const GameState *state) {
    int best = 0;
    uint64_t least = hash_of_image(state, 0);
    for (int symmetry = 1; symmetry < GRID_SYMMETRIES; symmetry++) {
        uint64_t hash = hash_of_image(state, symmetry);
        if (hash < least) {
            least = hash;
            best = symmetry;
        }
    }
    return best;
}

static uint64_t canonical_hash(const GameState *state) {
    return hash_of_image(state, nineboard_canonical_symmetry(state));
}

static int evaluate(const GameState *state) {
    const uint16_t *own = state->marks[state->side];
    const uint16_t *other = state->marks[side_other(state->side)];
    int score = 0;
    for (int board = 0; board < GRID_CELLS; board++) {
        score += grid_line_count(own[board], other[board]);
        score -= grid_line_count(other[board], own[board]);
    }
    return score;
}

static void move_text(Move move, char text[GAME_MOVE_TEXT]) {
    text[0] = (char)('1' + move);
    text[1] = '\0';
}

static bool parse_move(const GameState *state, const char *text, Move *move, Error *error) {
    if (text[0] < '1' || text[0] > '9' || text[1] != '\0') {
        return error_set(error, "a move is a digit from 1 to 9");
    }
    int cell = text[0] - '1';
    if (state->focus >= 0 && (empty_cells(state, state->focus) >> cell & 1) == 0) {
        return error_set(error, "cell %d of board %d is taken", cell + 1, state->focus + 1);
    }
    *move = (Move)cell;
    return true;
}

static char square_letter(const GameState *state, int board, int cell) {
    return game_mark_letter(state, board, cell, state->last_square == GRID_CELLS * board + cell);
}

/* People's scripts parse this layout, blank last line included. */
static void draw(const GameState *state, char text[GAME_DRAWING_TEXT]) {
    for (int row = 0; row < 9; row++) {
        if (row == 3 || row == 6) {
            text = stpcpy(text, " ------+-------+------\n");
        }
        for (int column = 0; column < 9; column++) {
            text = stpcpy(text, column == 3 || column == 6 ? " | " : " ");
            *text++ = square_letter(state, row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        }
        *text++ = '\n';
    }
    stpcpy(text, "\n");
}

const Game NINEBOARD = {
    .name = "nineboard",
    .layout = {.boards_across = 3, .cells_across = 3, .cell_names = "1 2 3 4 5 6 7 8 9"},
    .dealt_moves = 2,
    .cell_moves = GRID_CELLS,
    .single_digit = true,
    .start = start,
    .legal_moves = legal_moves,
    .play = play,
    .canonical_hash = canonical_hash,
    .evaluate = evaluate,
    .move_text = move_text,
    .parse_move = parse_move,
    .draw = draw,
};
