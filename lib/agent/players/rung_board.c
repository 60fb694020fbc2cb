#include "agent/players/rung_board.h"

enum {
    OPEN_ONE = 26,     /* a line with one own mark and two empty cells */
    THREAT = 490,      /* a board with two in a row, whose other lines then count for nothing */
    SAFE_THREAT = 42,  /* a board where a move would make a threat and not lose at once */
    TEMPO = 90,        /* for the side to move... */
    CAN_THREATEN = 95, /* ...and for what it can safely do on the board in play */
    CAN_BLOCK = 230
};

static void assess(RungBoard *board, unsigned side, unsigned index) {
    unsigned own = board->marks[side][index];
    unsigned other = board->marks[side ^ 1][index];
    board->winning[side][index] = (uint16_t)grid_winning_cells(own, other);
    unsigned threat = board->winning[side][index] != 0;
    unsigned cells = 0;
    int open_ones = 0;
    for (int i = 0; i < GRID_LINE_COUNT; i++) {
        bool open = ((GRID_LINES[i] & own) != 0) & ((GRID_LINES[i] & other) == 0);
        open_ones += open;
        cells |= open * (unsigned)GRID_LINES[i];
    }
    board->threatening[side][index] = (uint16_t)(threat ? 0 : cells & ~own);
    board->worth[side][index] = (int16_t)(threat ? THREAT : open_ones * OPEN_ONE);
    board->threats[side] = (uint16_t)((board->threats[side] & ~(1U << index)) | threat << index);
}

RungBoard rung_board_from_state(const GameState *state) {
    RungBoard board = {.focus = (uint8_t)state->focus, .side = (uint8_t)state->side};
    for (unsigned index = 0; index < GRID_CELLS; index++) {
        board.marks[SIDE_X][index] = state->marks[SIDE_X][index];
        board.marks[SIDE_O][index] = state->marks[SIDE_O][index];
        assess(&board, SIDE_X, index);
        assess(&board, SIDE_O, index);
    }
    return board;
}

void rung_board_play(RungBoard *child, const RungBoard *parent, int cell) {
    *child = *parent;
    child->marks[parent->side][parent->focus] |= 1U << cell;
    assess(child, SIDE_X, parent->focus);
    assess(child, SIDE_O, parent->focus);
    child->focus = (uint8_t)cell;
    child->side ^= 1;
}

unsigned rung_board_legal_moves(const RungBoard *board) {
    return GRID_FULL ^ board->marks[SIDE_X][board->focus] ^ board->marks[SIDE_O][board->focus];
}

unsigned rung_board_winning_moves(const RungBoard *board) {
    return board->winning[board->side][board->focus];
}

/* The move that ends the opponent's threat on the board in play, if one does. */
static unsigned blocking_move(const RungBoard *board) {
    unsigned cells = board->winning[board->side ^ 1][board->focus];
    return (cells & (cells - 1)) == 0 ? cells : 0;
}

unsigned rung_board_safe_moves(const RungBoard *board) {
    unsigned stays_and_blocks = blocking_move(board) & 1U << board->focus;
    return rung_board_legal_moves(board) & (stays_and_blocks | ~board->threats[board->side ^ 1]);
}

static int side_score(const RungBoard *board, unsigned side) {
    unsigned safe_cells = ~(unsigned)board->threats[side ^ 1];
    int score = 0;
    for (int index = 0; index < GRID_CELLS; index++) {
        score += board->worth[side][index] +
                 SAFE_THREAT * ((board->threatening[side][index] & safe_cells) != 0);
    }
    return score;
}

int rung_board_count_lines(const RungBoard *board) {
    unsigned safe = rung_board_safe_moves(board);
    return side_score(board, board->side) - side_score(board, board->side ^ 1) + TEMPO +
           CAN_THREATEN * ((board->threatening[board->side][board->focus] & safe) != 0) +
           CAN_BLOCK * ((blocking_move(board) & safe) != 0);
}
