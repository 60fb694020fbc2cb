#include "common/game/picture.h"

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

static void show_winning_line(Picture *picture, const Game *game, const GameState *state) {
    int cells = square_of(game->layout.cells_across);
    int board = state->last_square / cells;
    unsigned line = game_winning_line(game, state);
    for (int cell = 0; cell < cells; cell++) {
        picture->squares[board * cells + cell] |= line >> cell & 1 ? SQUARE_IN_LINE : 0;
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
        show_winning_line(&picture, game, state);
    }
    return picture;
}
