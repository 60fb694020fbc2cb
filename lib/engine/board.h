/* A nine-board position as the searches keep it: bitboards, patterns, threats and a hash key. */
#ifndef ENGINE_BOARD_H
#define ENGINE_BOARD_H

#include "engine/pattern.h"

enum { BOARD_COUNT = 9, BOARD_SQUARES = 81 };

typedef struct {
    uint64_t key;                   /* of the patterns alone; see `board_key` */
    uint16_t marks[2][BOARD_COUNT]; /* by side and board, one bit a cell */
    PatternId pattern[BOARD_COUNT];
    uint16_t threats[2]; /* by side, the boards where it has two in a row */
    uint8_t focus;       /* the board to play in */
    uint8_t side;        /* to move */
} Board;

/* A key is a sum of pattern ids times these random numbers. The last is for focus and side. */
extern const uint64_t BOARD_MULTIPLIERS[BOARD_COUNT + 1];

/* The game must be past its first move and not won. */
Board board_from_state(const GameState *state);
GameState board_to_state(const Board *board);

/* One of each set of the given moves that a symmetry of the position maps to each other. */
unsigned board_distinct_moves(const Board *board, unsigned moves);

/* The upper bits are the best mixed. */
static inline uint64_t board_key(const Board *board) {
    return board->key + (2U * board->focus + board->side + 1) * BOARD_MULTIPLIERS[BOARD_COUNT];
}

static inline const Pattern *board_focus_pattern(const Board *board) {
    return &patterns[board->pattern[board->focus]];
}

/* None left is a draw. */
static inline unsigned board_legal_moves(const Board *board) {
    return GRID_FULL ^ board->marks[SIDE_X][board->focus] ^ board->marks[SIDE_O][board->focus];
}

static inline bool board_can_win_now(const Board *board) {
    return board->threats[board->side] >> board->focus & 1;
}

/* The moves after which the opponent cannot win at once. The cell that points at the board in
 * play is safe if it also blocks the threat there. */
static inline unsigned board_safe_moves(const Board *board) {
    unsigned blocked = board_focus_pattern(board)->blocking[board->side] & 1U << board->focus;
    return board_legal_moves(board) & (blocked | ~board->threats[board->side ^ 1]);
}

/* For any legal move, provided that the mover cannot win now. */
static inline void board_play(Board *restrict child, const Board *restrict parent, int cell) {
    unsigned focus = parent->focus;
    unsigned side = parent->side;
    PatternId before = parent->pattern[focus];
    const Pattern *pattern = &patterns[before];
    PatternId after = pattern->next[side][cell];
    *child = *parent;
    child->key += (uint64_t)(after - before) * BOARD_MULTIPLIERS[focus];
    child->marks[side][focus] |= 1U << cell;
    child->pattern[focus] = after;
    child->threats[side] |= (pattern->threatening[side] >> cell & 1) << focus;
    child->threats[side ^ 1] ^= (pattern->blocking[side] >> cell & 1) << focus;
    child->focus = (uint8_t)cell;
    child->side = (uint8_t)(side ^ 1);
}

static inline bool moves_are_single(unsigned moves) {
    return (moves & (moves - 1)) == 0;
}

#endif
