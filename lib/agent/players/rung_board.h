/* A position as the rungs see it, and their line count. It stands apart from the engine's board,
 * which may change, and whose tables take longer to fill than a low rung takes for a whole game. */
#ifndef AGENT_PLAYERS_RUNG_BOARD_H
#define AGENT_PLAYERS_RUNG_BOARD_H

#include "common/game/game.h"
#include "common/game/grid.h"

/* Arrays are by side, then by board. */
typedef struct {
    uint16_t marks[2][GRID_CELLS];
    uint16_t winning[2][GRID_CELLS];     /* the cells that would make three in a row */
    uint16_t threatening[2][GRID_CELLS]; /* the cells that would make its first two in a row */
    int16_t worth[2][GRID_CELLS];        /* of its open lines */
    uint16_t threats[2];                 /* the boards where it has two in a row */
    uint8_t focus;                       /* the board to play in */
    uint8_t side;                        /* to move */
} RungBoard;

/* The game must be past its first move and not won. */
RungBoard rung_board_from_state(const GameState *state);

/* For a legal move that does not win. */
void rung_board_play(RungBoard *child, const RungBoard *parent, int cell);

unsigned rung_board_legal_moves(const RungBoard *board);
unsigned rung_board_winning_moves(const RungBoard *board);

/* These two are for a mover that cannot win at once. After a safe move, nor can the opponent. */
unsigned rung_board_safe_moves(const RungBoard *board);
int rung_board_count_lines(const RungBoard *board);

#endif
