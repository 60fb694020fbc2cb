/* Much of a proof's time goes here, so the search changes one small position in place. */
#include "agent/solver/forcing.h"

/* Lanes of 9 bits: each is the set of boards in which one cell is empty. */
enum { LANES = 3 };

typedef struct {
    uint32_t rows[LANES]; /* a lane for each cell of a row */
} Vacancies;

typedef struct {
    const Pattern *boards[BOARD_COUNT];
    Vacancies empty;
    unsigned attacker;
} Chase;

static const uint8_t ROW_OF[GRID_CELLS] = {0, 0, 0, 1, 1, 1, 2, 2, 2};
static const uint8_t SHIFT_OF[GRID_CELLS] = {0, 9, 18, 0, 9, 18, 0, 9, 18};

/* Bits 0, 1 and 2 become the lowest bits of the three lanes. */
static inline uint32_t spread(unsigned cells) {
    return (cells & 7) * 0x10101 & 0x40201;
}

static inline void flip(Chase *chase, int board, int cell) {
    chase->empty.rows[ROW_OF[cell]] ^= 1U << (SHIFT_OF[cell] + board);
}

/* The moves to a board with at most one empty cell that points at no threat of the attacker's. A
 * move may be listed that is not forcing, as a block can be safe too, but none is missed. */
static inline unsigned forcing_moves(const Chase *chase, int focus, unsigned threats) {
    const uint32_t *rows = chase->empty.rows;
    unsigned open = ~(threats | 1U << focus);
    uint32_t a = rows[0] & spread(open) * GRID_FULL;
    uint32_t b = rows[1] & spread(open >> 3) * GRID_FULL;
    uint32_t c = rows[2] & spread(open >> 6) * GRID_FULL;
    uint32_t one = a | b | c;
    uint32_t two = (a & b) | (c & (a | b));
    two |= two >> 9 | two >> 18 | (one & one >> 9) | (one >> 18 & (one | one >> 9));
    one |= one >> 9 | one >> 18;
    /* The cell that points back here is safe only after a move that makes no threat. */
    unsigned back = rows[ROW_OF[focus]] >> SHIFT_OF[focus];
    two |= one & back & ~chase->boards[focus]->threatening[chase->attacker];
    return ~two | 1U << focus;
}

static inline unsigned safe_in(const Pattern *pattern, unsigned side, int focus, unsigned threats) {
    return pattern->moves[side] & ((pattern->blocking[side] & 1U << focus) | ~threats);
}

static int chase_from(Chase *chase, int focus, unsigned safe, unsigned own, unsigned other);

/* Plays the defender's only safe move, and goes on. */
static inline bool chase_reply(Chase *chase, int focus, int cell, unsigned own, unsigned other) {
    unsigned defender = chase->attacker ^ 1;
    const Pattern *before = chase->boards[focus];
    own ^= (before->blocking[defender] >> cell & 1) << focus;
    other |= (before->threatening[defender] >> cell & 1) << focus;
    chase->boards[focus] = &patterns[before->next[defender][cell]];
    flip(chase, focus, cell);
    unsigned safe = safe_in(chase->boards[cell], chase->attacker, cell, other);
    bool wins = chase_from(chase, cell, safe, own, other) != GRID_CELLS;
    flip(chase, focus, cell);
    chase->boards[focus] = before;
    return wins;
}

/* `own` and `other` are the attacker's and the defender's threats. A win leaves `chase` spoilt. */
static int chase_from(Chase *chase, int focus, unsigned safe, unsigned own, unsigned other) {
    unsigned attacker = chase->attacker;
    const Pattern *before = chase->boards[focus];
    for (unsigned moves = safe & forcing_moves(chase, focus, own); moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        unsigned own_after = own | (before->threatening[attacker] >> cell & 1) << focus;
        unsigned other_after = other ^ (before->blocking[attacker] >> cell & 1) << focus;
        chase->boards[focus] = &patterns[before->next[attacker][cell]];
        const Pattern *target = chase->boards[cell];
        unsigned replies = safe_in(target, attacker ^ 1, cell, own_after);
        if (replies == 0 && target->moves[attacker ^ 1] != 0) {
            return cell;
        }
        if (replies != 0 && moves_are_single(replies)) {
            flip(chase, focus, cell);
            if (chase_reply(chase, cell, grid_first(replies), own_after, other_after)) {
                return cell;
            }
            flip(chase, focus, cell);
        }
    }
    chase->boards[focus] = before;
    return GRID_CELLS;
}

int forcing_win(const Board *board, unsigned safe_moves) {
    Chase chase;
    chase.attacker = board->side;
    uint32_t top = 0, middle = 0, bottom = 0;
#pragma GCC unroll 9
    for (int index = 0; index < BOARD_COUNT; index++) {
        chase.boards[index] = &patterns[board->pattern[index]];
        unsigned empty = ~(board->marks[SIDE_X][index] | board->marks[SIDE_O][index]);
        top |= spread(empty) << index;
        middle |= spread(empty >> 3) << index;
        bottom |= spread(empty >> 6) << index;
    }
    chase.empty = (Vacancies){{top, middle, bottom}};
    return chase_from(&chase, board->focus, safe_moves, board->threats[board->side],
                      board->threats[board->side ^ 1]);
}
