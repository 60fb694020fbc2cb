#include "agent/board/pattern.h"

#include "common/base/random.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { ARRANGEMENTS = 19683, INDEX_SLOTS = 1 << 14 };

/* The fields before the line counts are a pattern's future, and so its identity. */
#define FUTURE_BYTES offsetof(Pattern, open_ones)

Pattern patterns[PATTERN_COUNT];

static int pattern_count;
static uint16_t base_three[GRID_FULL + 1];
/* Both hold an id plus one, so that zero is a free slot. */
static uint16_t by_arrangement[ARRANGEMENTS];
static uint16_t by_future[INDEX_SLOTS];

static unsigned hash_future(const Pattern *pattern) {
    uint64_t hash = pattern->threat[SIDE_X] + 2U * pattern->threat[SIDE_O];
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        hash = hash * 8191 + pattern->next[SIDE_X][cell];
        hash = hash * 8191 + pattern->next[SIDE_O][cell];
    }
    return (unsigned)(random_mix(hash ^ pattern->moves[SIDE_X]) % INDEX_SLOTS);
}

/* Boards with one future can differ in lines that no longer matter, so the least count stands. */
static void keep_least_counts(Pattern *known, const Pattern *found) {
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        if (found->open_ones[side] < known->open_ones[side]) {
            known->open_ones[side] = found->open_ones[side];
        }
        if (found->open_lines[side] < known->open_lines[side]) {
            known->open_lines[side] = found->open_lines[side];
        }
    }
}

static PatternId intern(const Pattern *pattern) {
    unsigned slot = hash_future(pattern);
    for (; by_future[slot] != 0; slot = (slot + 1) % INDEX_SLOTS) {
        Pattern *known = &patterns[by_future[slot] - 1];
        if (memcmp(known->next, pattern->next, FUTURE_BYTES) == 0) {
            keep_least_counts(known, pattern);
            return by_future[slot] - 1;
        }
    }
    assert(pattern_count < PATTERN_COUNT);
    patterns[pattern_count++] = *pattern;
    by_future[slot] = (uint16_t)pattern_count;
    return (PatternId)(pattern_count - 1);
}

static void count_lines(Pattern *pattern, Side side, unsigned own, unsigned other) {
    for (int i = 0; i < GRID_LINE_COUNT; i++) {
        if ((GRID_LINES[i] & other) == 0) {
            pattern->open_lines[side]++;
            pattern->open_ones[side] += (GRID_LINES[i] & own) != 0;
        }
    }
}

static PatternId classify(unsigned x_marks, unsigned o_marks);

static void add_moves(Pattern *pattern, Side side, unsigned x_marks, unsigned o_marks) {
    Side other = side_other(side);
    pattern->moves[side] = GRID_FULL & ~(x_marks | o_marks);
    for (unsigned cells = pattern->moves[side]; cells != 0; cells &= cells - 1) {
        int cell = grid_first(cells);
        unsigned mark = 1U << cell;
        PatternId next =
            side == SIDE_X ? classify(x_marks | mark, o_marks) : classify(x_marks, o_marks | mark);
        pattern->next[side][cell] = next;
        pattern->threatening[side] |= patterns[next].threat[side] << cell;
        pattern->blocking[side] |= (pattern->threat[other] > patterns[next].threat[other]) << cell;
    }
}

static PatternId classify(unsigned x_marks, unsigned o_marks) {
    uint16_t *known = &by_arrangement[base_three[x_marks] + 2 * base_three[o_marks]];
    if (*known == 0) {
        unsigned marks[2] = {x_marks, o_marks};
        Pattern pattern = {.threat = {grid_winning_cells(x_marks, o_marks) != 0,
                                      grid_winning_cells(o_marks, x_marks) != 0}};
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            if (!pattern.threat[side]) {
                add_moves(&pattern, side, x_marks, o_marks);
                count_lines(&pattern, side, marks[side], marks[side_other(side)]);
            }
        }
        *known = intern(&pattern) + 1;
    }
    return *known - 1;
}

/* Covers the boards that arise only after a missed win, too. */
static void classify_all(void) {
    bool has_line[GRID_FULL + 1] = {false};
    for (unsigned marks = 1; marks <= GRID_FULL; marks++) {
        base_three[marks] = 3 * base_three[marks >> 1] + (marks & 1);
        has_line[marks] = grid_has_line(marks);
    }
    for (unsigned x_marks = 0; x_marks <= GRID_FULL; x_marks++) {
        for (unsigned o_marks = 0; o_marks <= GRID_FULL && !has_line[x_marks]; o_marks++) {
            if ((x_marks & o_marks) == 0 && !has_line[o_marks]) {
                classify(x_marks, o_marks);
            }
        }
    }
}

void pattern_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, classify_all);
}

PatternId pattern_of(unsigned x_marks, unsigned o_marks) {
    return by_arrangement[base_three[x_marks] + 2 * base_three[o_marks]] - 1;
}
