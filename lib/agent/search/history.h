/* Which moves have lately caused cutoffs. Positions near each other in the tree differ on only a
 * few boards, so what refuted one tends to refute the next. */
#ifndef AGENT_SEARCH_HISTORY_H
#define AGENT_SEARCH_HISTORY_H

#include "agent/board/board.h"

enum { HISTORY_MOST = 1024, HISTORY_INERTIA = 8 };

typedef struct {
    int16_t success[2][BOARD_COUNT][GRID_CELLS]; /* by side, board and cell; within HISTORY_MOST */
    uint8_t killer[BOARD_SQUARES][BOARD_COUNT];  /* the last cutoff, by ply and board */
} History;

/* `tried` are the moves that were searched, the one that cut off among them. */
static inline void history_note_cutoff(History *history, const Board *board, int ply,
                                       unsigned tried, int cutoff) {
    int16_t *success = history->success[board->side][board->focus];
    history->killer[ply][board->focus] = (uint8_t)cutoff;
    success[cutoff] += (HISTORY_MOST - success[cutoff]) / HISTORY_INERTIA;
    for (tried ^= 1U << cutoff; tried != 0; tried &= tried - 1) {
        success[grid_first(tried)] -= (HISTORY_MOST + success[grid_first(tried)]) / HISTORY_INERTIA;
    }
}

#endif
