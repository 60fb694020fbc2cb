/* A nine-board position as the searches keep it: bitboards, patterns, threats and a hash key. */
#ifndef AGENT_BOARD_BOARD_H
#define AGENT_BOARD_BOARD_H

#include "agent/board/pattern.h"
#include "common/base/random.h"

#include <assert.h>
#include <string.h>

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

/* Whether the patterns, threats and key are those that the marks give. */
bool board_is_consistent(const Board *board);

/* The sanitizer build asserts that what is updated move by move is right. An error there passes to
 * every position below, so checking one in 16 finds it. */
#ifdef CHECK_POSITIONS
#define ASSERT_POSITION(board, condition) assert((board)->key >> 60 != 0 || (condition))
#else
#define ASSERT_POSITION(board, condition) ((void)0)
#endif

static inline uint64_t board_turn_key(unsigned focus, unsigned side) {
    return (2U * focus + side + 1) * BOARD_MULTIPLIERS[BOARD_COUNT];
}

/* The hash that chooses a table's bucket. The upper bits are the best mixed. */
static inline uint64_t board_key(const Board *board) {
    return board->key + board_turn_key(board->focus, board->side);
}

/* Mixes the nine patterns with whatever else tells positions apart. */
static inline uint64_t board_hash_patterns(const PatternId pattern[BOARD_COUNT], uint32_t extra) {
    uint64_t eight[2];
    memcpy(eight, pattern, sizeof eight);
    uint64_t rest = pattern[8] | (uint64_t)extra << 16;
    return random_mix(random_mix(random_mix(rest) ^ eight[0]) ^ eight[1]);
}

/* The hash by which a table recognises the position: 64 bits that owe nothing to `board_key`.
 * `salt`, below 1024, keeps different questions about one position apart. */
static inline uint64_t board_check(const Board *board, unsigned salt) {
    return board_hash_patterns(board->pattern, board->focus | board->side << 4 | (salt + 1) << 5);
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

/* For a mover that can win now. */
static inline int board_winning_move(const Board *board) {
    return grid_first(grid_winning_cells(board->marks[board->side][board->focus],
                                         board->marks[board->side ^ 1][board->focus]));
}

/* The moves after which the opponent cannot win at once. The cell that points at the board in
 * play is safe if it also blocks the threat there. */
static inline unsigned board_safe_moves(const Board *board) {
    unsigned blocked = board_focus_pattern(board)->blocking[board->side] & 1U << board->focus;
    return board_legal_moves(board) & (blocked | ~board->threats[board->side ^ 1]);
}

/* These tell what a legal move leads to, without playing it. */
static inline PatternId board_pattern_after(const Board *board, int cell) {
    return board_focus_pattern(board)->next[board->side][cell];
}

static inline uint64_t board_patterns_key_after(const Board *board, int cell) {
    int change = board_pattern_after(board, cell) - board->pattern[board->focus];
    return board->key + (uint64_t)change * BOARD_MULTIPLIERS[board->focus];
}

static inline uint64_t board_key_after(const Board *board, int cell) {
    return board_patterns_key_after(board, cell) + board_turn_key(cell, board->side ^ 1);
}

static inline unsigned board_own_threats_after(const Board *board, int cell) {
    unsigned made = board_focus_pattern(board)->threatening[board->side] >> cell & 1;
    return board->threats[board->side] | made << board->focus;
}

static inline unsigned board_other_threats_after(const Board *board, int cell) {
    unsigned blocked = board_focus_pattern(board)->blocking[board->side] >> cell & 1;
    return board->threats[board->side ^ 1] ^ blocked << board->focus;
}

static inline const Pattern *board_target_pattern(const Board *board, int cell) {
    PatternId played_in = board_pattern_after(board, cell);
    return &patterns[cell == board->focus ? played_in : board->pattern[cell]];
}

static inline unsigned board_safe_replies(const Board *board, int cell) {
    const Pattern *target = board_target_pattern(board, cell);
    unsigned blocked = target->blocking[board->side ^ 1] & 1U << cell;
    return target->moves[board->side ^ 1] & (blocked | ~board_own_threats_after(board, cell));
}

/* For any legal move, provided that the mover cannot win now. */
static inline void board_play(Board *restrict child, const Board *restrict parent, int cell) {
    unsigned focus = parent->focus;
    unsigned side = parent->side;
    *child = *parent;
    child->key = board_patterns_key_after(parent, cell);
    child->marks[side][focus] |= 1U << cell;
    child->pattern[focus] = board_pattern_after(parent, cell);
    child->threats[side] = (uint16_t)board_own_threats_after(parent, cell);
    child->threats[side ^ 1] = (uint16_t)board_other_threats_after(parent, cell);
    child->focus = (uint8_t)cell;
    child->side = (uint8_t)(side ^ 1);
    ASSERT_POSITION(child, board_is_consistent(child));
}

/* The same by value, for where speed matters less. */
static inline Board board_after(const Board *board, int cell) {
    Board child;
    board_play(&child, board, cell);
    return child;
}

static inline bool moves_are_single(unsigned moves) {
    return (moves & (moves - 1)) == 0;
}

#endif
