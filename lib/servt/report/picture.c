#include "servt/report/picture.h"

enum { LINE_LENGTH = 3 };

static int square_of(int number) {
    return number * number;
}

static void show_marks(Picture *picture, const Layout *layout, const GameState *state, int board) {
    int cells = square_of(layout->cells_across);
    for (int cell = 0; cell < cells; cell++) {
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            if (state->marks[side][board] >> cell & 1) {
                picture->squares[board * cells + cell] |= SQUARE_MARK << side;
            }
        }
    }
}

static void show_threats(Picture *picture, const Game *game, const GameState *state, int board,
                         Side side) {
    GameState supposed = *state;
    if (game->layout.boards_across > 1) {
        supposed.focus = (int8_t)board;
    } else if (side != state->side) {
        supposed.focus = -1;
    }
    supposed.side = side;
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(&supposed, moves);
    for (int i = 0; i < count; i++) {
        GameState after = supposed;
        game->play(&after, moves[i]);
        if (after.outcome == outcome_win_for(side)) {
            picture->squares[after.last_square] |= SQUARE_THREAT << side;
        }
    }
}

/* The cells of the line that leaves `cell` in one direction, or 0 if it would leave the board. */
static unsigned line_from(int cell, int across, int down, int right) {
    int last_row = cell / across + (LINE_LENGTH - 1) * down;
    int last_column = cell % across + (LINE_LENGTH - 1) * right;
    if (last_row >= across || last_column < 0 || last_column >= across) {
        return 0;
    }
    unsigned line = 0;
    for (int i = 0; i < LINE_LENGTH; i++) {
        line |= 1U << (cell + i * (down * across + right));
    }
    return line;
}

static void show_winning_lines(Picture *picture, const Layout *layout, const GameState *state) {
    static const int DIRECTIONS[4][2] = {{0, 1}, {1, -1}, {1, 0}, {1, 1}};
    int cells = square_of(layout->cells_across);
    int board = state->last_square / cells;
    unsigned own = state->marks[state->outcome == OUTCOME_X_WINS ? SIDE_X : SIDE_O][board];
    unsigned in_line = 0;
    for (int cell = 0; cell < cells; cell++) {
        for (int i = 0; i < 4; i++) {
            unsigned line =
                line_from(cell, layout->cells_across, DIRECTIONS[i][0], DIRECTIONS[i][1]);
            in_line |= (own & line) == line ? line : 0;
        }
    }
    for (int cell = 0; cell < cells; cell++) {
        picture->squares[board * cells + cell] |= in_line >> cell & 1 ? SQUARE_IN_LINE : 0;
    }
}

Picture picture_of(const Game *game, const GameState *state) {
    const Layout *layout = &game->layout;
    Picture picture = {.active_board = -1};
    for (int board = 0; board < square_of(layout->boards_across); board++) {
        show_marks(&picture, layout, state, board);
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            if (state->marks[side][board] != 0) {
                show_threats(&picture, game, state, board, side);
            }
        }
    }
    if (state->outcome == OUTCOME_NONE) {
        picture.active_board = layout->boards_across > 1 ? state->focus : 0;
    } else if (state->outcome != OUTCOME_DRAW) {
        show_winning_lines(&picture, layout, state);
    }
    return picture;
}
