/* What one 3x3 board means for the rest of the game.
 *
 * A side that is sent to a board where it has two in a row wins, so a search never needs that
 * side's other moves there. Boards that then have the same future share one pattern. Hashing
 * patterns instead of marks finds more transpositions. */
#ifndef AGENT_BOARD_PATTERN_H
#define AGENT_BOARD_PATTERN_H

#include "common/game/game.h"
#include "common/game/grid.h"

#include <stdalign.h>

enum { PATTERN_COUNT = 6336 };

typedef uint16_t PatternId;

/* Arrays are by side. A side with a threat has no moves, and so no cells in any mask. */
typedef struct {
    alignas(64) PatternId next[2][GRID_CELLS];
    uint16_t moves[2];       /* the empty cells */
    uint16_t threatening[2]; /* those that make two in a row */
    uint16_t blocking[2];    /* those that end the other side's threat */
    uint8_t threat[2];       /* 1 if the side wins when it is sent here */
    uint8_t open_ones[2];    /* lines with one own mark and two empty cells */
    uint8_t open_lines[2];   /* lines without a mark of the other side */
} Pattern;

extern Pattern patterns[PATTERN_COUNT];

/* Those that neither make nor block a threat. */
static inline unsigned pattern_quiet_moves(const Pattern *pattern, unsigned side) {
    return pattern->moves[side] & ~(pattern->threatening[side] | pattern->blocking[side]);
}

/* Fills `patterns`. Call it before any other use; further calls do nothing. */
void pattern_init(void);

/* Neither side may have a line. */
PatternId pattern_of(unsigned x_marks, unsigned o_marks);

#endif
