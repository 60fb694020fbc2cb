#include "players/trap.h"

#include "proof/forecast.h"

#include <math.h>
#include <stdlib.h>
#define ENV(n, d)                                                                                  \
    ({                                                                                             \
        static float v = -1e9;                                                                     \
        if (v == -1e9)                                                                             \
            v = getenv(n) ? atof(getenv(n)) : d;                                                   \
        v;                                                                                         \
    })

/* The chance that the opponent goes wrong somewhere in a win that costs this much to prove. */
static float chance_of_error(float cost) {
    float length = logf(cost + 1) / ENV("SCALE", 18);
    return 1 - expf(-length * length);
}

/* How the opponent is expected to favour a reply: by its soundness, and as most programs do, by
 * whether it makes a threat or blocks one. */
static float appeal(const Board *board, int cell, float cost) {
    const Pattern *pattern = board_focus_pattern(board);
    unsigned urgent = pattern->threatening[board->side] | pattern->blocking[board->side];
    return powf(fminf(cost, 1e30F), -ENV("ALPHA", 0.15)) *
           (urgent >> cell & 1 ? ENV("URGENT", 4) : 1);
}

/* `board` has the opponent to move. */
static float hope_after(Network *guide, const Board *board, float effort) {
    unsigned replies = board_safe_moves(board);
    if (replies == 0) {
        return 1;
    }
    float costs[GRID_CELLS];
    forecast_moves(guide, board, replies, effort, costs);
    float hope = 0, all_appeal = 0;
    for (; replies != 0; replies &= replies - 1) {
        int cell = grid_first(replies);
        float weight = appeal(board, cell, costs[cell]);
        hope += weight * chance_of_error(costs[cell]);
        all_appeal += weight;
    }
    return hope / all_appeal;
}

int trap_choose(Network *guide, const Board *board, float effort) {
    unsigned moves = board_distinct_moves(board, board_safe_moves(board));
    float share = effort / (float)grid_count(moves);
    int best = grid_first(moves);
    float most_hope = -1;
    for (; moves != 0; moves &= moves - 1) {
        Board child;
        board_play(&child, board, grid_first(moves));
        float hope = hope_after(guide, &child, share);
        best = hope > most_hope ? grid_first(moves) : best;
        most_hope = fmaxf(hope, most_hope);
    }
    return best;
}
