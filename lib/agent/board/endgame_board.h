/* A position as the solver keeps it near the end of a game, where nearly all of its time goes.
 *
 * What matters there is mobility: how many safe moves the defender would have on each board.
 * One word holds that count for all nine boards, a nibble each, and a move updates it with a few
 * subtractions. Sets of boards or of cells are spread out in the same way, so that they can mask
 * the counts. The sides are named by their roles, whatever their colours. */
#ifndef AGENT_BOARD_ENDGAME_BOARD_H
#define AGENT_BOARD_ENDGAME_BOARD_H

#include "agent/board/board.h"

/* Nine 4-bit numbers, the first lowest. In a set, each is 0 or 1. */
typedef uint64_t Nibbles;
static const Nibbles NIBBLE_ONES = 0x111111111;

typedef enum { ATTACKER, DEFENDER } Role;

/* What each cell's nibble says about a move there. */
enum { CELL_EMPTY_BIT, CELL_THREATENS_BIT, CELL_BLOCKS_BIT };

/* A Pattern, with the attacker as X. Arrays are by role. */
typedef struct {
    alignas(64) Nibbles cells[2]; /* 0 for a side with a threat, as for a full board */
    PatternId next[2][GRID_CELLS];
} EndgamePattern;

extern EndgamePattern endgame_patterns[PATTERN_COUNT];

typedef struct {
    Nibbles vacant[GRID_CELLS]; /* by cell, the set of boards in which it is empty */
    Nibbles threats[2];         /* by role, the set of boards where it has two in a row */
    /* Each board's empty cells that point at no threat of the attacker. That is one less than the
     * defender's safe moves where the cell that points at the board itself blocks the threat. */
    Nibbles mobility;
    PatternId pattern[BOARD_COUNT];
    uint16_t focus;
    uint32_t forcing_steps; /* taken from it, for training to count */
} EndgameBoard;

/* Fills `endgame_patterns`. Call it before any other use; further calls do nothing. */
void endgame_board_init(void);

/* The side to move is the attacker. */
EndgameBoard endgame_board_from(const Board *board);

static inline Nibbles nibbles_one(int index) {
    return (Nibbles)1 << 4 * index;
}

static inline int nibbles_first(Nibbles set) {
    return (int)((unsigned)__builtin_ctzll(set) >> 2);
}

/* All ones if the nibble has the bit, else 0. */
static inline Nibbles nibbles_test(Nibbles nibbles, int index, int bit) {
    return -(nibbles >> 4 * index >> bit & 1);
}

/* The set of the numbers that are at most `most`, which must be from 1 to 7. */
static inline Nibbles nibbles_at_most(Nibbles counts, int most) {
    return ~(counts + (7 - most) * NIBBLE_ONES) >> 3 & NIBBLE_ONES;
}

/* A set as nine adjacent bits. */
static inline unsigned nibbles_to_mask(Nibbles set) {
    set = (set | set >> 3) & 0x103030303;
    set = (set | set >> 6) & 0x1000f000f;
    return (unsigned)(set | set >> 12 | set >> 24) & GRID_FULL;
}

/* As `board_safe_moves`, given the mover's cells in a board, the set of that one board, and the
 * other side's threats. */
static inline Nibbles endgame_safe_cells(Nibbles cells, Nibbles here, Nibbles other_threats) {
    Nibbles blocked = cells >> CELL_BLOCKS_BIT & here;
    return cells & NIBBLE_ONES & (blocked | ~other_threats);
}

static inline Nibbles endgame_focus_cells(const EndgameBoard *board, Role mover) {
    return endgame_patterns[board->pattern[board->focus]].cells[mover];
}

static inline Nibbles endgame_safe_moves(const EndgameBoard *board, Role mover) {
    return endgame_safe_cells(endgame_focus_cells(board, mover), nibbles_one(board->focus),
                              board->threats[mover ^ 1]);
}

/* For a mover that cannot win now. */
static inline void endgame_play(EndgameBoard *restrict child, const EndgameBoard *restrict parent,
                                Role mover, int cell) {
    const EndgamePattern *pattern = &endgame_patterns[parent->pattern[parent->focus]];
    Nibbles here = nibbles_one(parent->focus);
    Nibbles threatens = nibbles_test(pattern->cells[mover], cell, CELL_THREATENS_BIT);
    Nibbles blocks = nibbles_test(pattern->cells[mover], cell, CELL_BLOCKS_BIT);
    *child = *parent;
    child->vacant[cell] = parent->vacant[cell] - here;
    child->pattern[parent->focus] = pattern->next[mover][cell];
    child->focus = (uint16_t)cell;
    child->threats[mover] = parent->threats[mover] | (here & threatens);
    child->threats[mover ^ 1] = parent->threats[mover ^ 1] ^ (here & blocks);
    /* The defender loses the cell if it was safe. A new threat of the attacker takes away every
     * cell that points here, and a block of it gives them back. */
    Nibbles pointing_here = child->vacant[parent->focus];
    child->mobility -= here & ~nibbles_test(parent->threats[ATTACKER], cell, 0);
    if (mover == ATTACKER) {
        child->mobility -= pointing_here & threatens;
    } else {
        child->mobility += pointing_here & blocks;
    }
}

#endif
