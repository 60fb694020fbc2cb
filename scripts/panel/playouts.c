#include "panel/playouts.h"

/* A comparison of lanes gives all ones where it holds, and so serves as a mask. */
typedef int16_t Lanes __attribute__((vector_size(2 * PLAYOUT_LANES)));
typedef uint16_t UnsignedLanes __attribute__((vector_size(sizeof(Lanes))));
typedef uint64_t Seeds __attribute__((vector_size(sizeof(Lanes))));

/* Arrays of two are for the side that moves first in the playout, and the other. */
typedef struct {
    Lanes marks[2][BOARD_COUNT];
    Lanes threats[2];
    Lanes focus; /* as one bit */
    Lanes playing;
    Lanes half_points; /* the first side's, once the game has ended */
    Seeds seeds;
} Games;

/* The functions take vectors by address, as processors differ in how they pass them. */
static inline void keep_winning_cells(Lanes *cells, const Lanes *marks) {
    Lanes winning = {0};
#pragma GCC unroll 8
    for (int line = 0; line < GRID_LINE_COUNT; line++) {
        Lanes missing = ~*marks & (int16_t)GRID_LINES[line];
        winning |= missing & ((missing & (missing - 1)) == 0);
    }
    *cells &= winning;
}

static inline void keep_one_at_random(Lanes *cells, Seeds *seeds) {
    *seeds ^= *seeds << 13; /* Marsaglia's xorshift */
    *seeds ^= *seeds >> 7;
    *seeds ^= *seeds << 17;
    Lanes counts = (*cells & 0111) + (*cells >> 1 & 0111) + (*cells >> 2 & 0111);
    Lanes count = (counts & 7) + (counts >> 3 & 7) + (counts >> 6);
    Lanes skipped = (Lanes)(((UnsignedLanes)*seeds >> 4) * (UnsignedLanes)count >> 12);
#pragma GCC unroll 8
    for (int i = 0; i < GRID_CELLS - 1; i++) {
        *cells &= *cells + (skipped > (int16_t)i);
    }
    *cells &= -*cells;
}

/* A game that has ended goes on with empty moves. */
static inline void play_moves(Games *games, Playouts *playouts, int ply) {
    int side = ply % 2;
    Lanes own = {0}, other = {0}, focus = games->focus, given;
#pragma GCC unroll 9
    for (int board = 0; board < BOARD_COUNT; board++) {
        own |= games->marks[side][board] & (focus == (int16_t)(1 << board));
        other |= games->marks[!side][board] & (focus == (int16_t)(1 << board));
    }
    Lanes empty = GRID_FULL ^ own ^ other, to_block = empty;
    keep_winning_cells(&to_block, &other);
    Lanes move = empty & (~games->threats[!side] | (focus & (to_block == focus)));
    memcpy(playouts->safe[ply], &move, sizeof move);
    keep_one_at_random(&move, &games->seeds);
    memcpy(&given, playouts->given[ply], sizeof given);
    move = given | (move & (given == 0));

    Lanes ends = games->playing & (move == 0);
    Lanes half_points = ((empty == 0) & 1) | ((empty != 0) & (int16_t)(2 * side));
    games->half_points |= ends & half_points;
    games->playing ^= ends;

#pragma GCC unroll 9
    for (int board = 0; board < BOARD_COUNT; board++) {
        games->marks[side][board] |= move & (focus == (int16_t)(1 << board));
    }
    Lanes winning = empty ^ move;
    own |= move;
    keep_winning_cells(&winning, &own);
    games->threats[side] |= focus & (winning != 0);
    games->threats[!side] &= ~(focus & (to_block == move));
    games->focus = move;
}

static bool any_is_playing(const Games *games) {
    Seeds words = (Seeds)games->playing;
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

void playouts_run(Playouts *playouts, const Board *board, Random *random) {
    Games games = {.playing = ~(Lanes){0}};
    games.focus += (int16_t)(1 << board->focus);
    for (int side = 0; side < 2; side++) {
        for (int index = 0; index < BOARD_COUNT; index++) {
            games.marks[side][index] += (int16_t)board->marks[board->side ^ side][index];
        }
        games.threats[side] += (int16_t)board->threats[board->side ^ side];
    }
    for (size_t i = 0; i < sizeof(Seeds) / sizeof(uint64_t); i++) {
        games.seeds[i] = random_next(random);
    }
    for (int ply = 0; any_is_playing(&games); ply++) {
        play_moves(&games, playouts, ply);
    }
    memcpy(playouts->half_points, &games.half_points, sizeof games.half_points);
}
