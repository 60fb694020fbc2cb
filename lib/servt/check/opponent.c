/* Flat Monte Carlo: each move is scored by how often random playouts after it reach the aim. The
 * playouts assume that the agent takes any win on offer. */
#include "servt/check/opponent.h"

#include "common/game/grid.h"
#include "common/game/nineboard.h"

enum { LAST_CELL = 8, QUICK_PLAYOUTS = 30, STEERING_PLAYOUTS = 200, SUCCESS = 1 << GRID_CELLS };

static unsigned taken_cells(const GameState *state, int board) {
    return state->marks[SIDE_X][board] | state->marks[SIDE_O][board];
}

bool opponent_only_last_cell(const GameState *state) {
    return state->outcome == OUTCOME_NONE &&
           taken_cells(state, state->focus) == (GRID_FULL & ~(1U << LAST_CELL));
}

static unsigned winning_cells(const GameState *state, Side side, int board) {
    return grid_winning_cells(state->marks[side][board], state->marks[side_other(side)][board]);
}

static unsigned narrow(unsigned cells, unsigned preferred) {
    return (cells & preferred) != 0 ? cells & preferred : cells;
}

static Move any_of(unsigned cells, Random *random) {
    for (int skipped = random_below(random, grid_count(cells)); skipped > 0; skipped--) {
        cells &= cells - 1;
    }
    return (Move)grid_first(cells);
}

/* The free cells that neither win nor offer a win, as far as there are any. */
static unsigned harmless_cells(const GameState *state, unsigned cells) {
    cells = narrow(cells, ~winning_cells(state, state->side, state->focus));
    unsigned safe = 0;
    for (unsigned rest = cells; rest != 0; rest &= rest - 1) {
        int cell = grid_first(rest);
        safe |= (winning_cells(state, side_other(state->side), cell) == 0) << cell;
    }
    return narrow(cells, safe);
}

static Move playout_move(const Opponent *opponent, const GameState *state, int first_board) {
    unsigned cells = GRID_FULL & ~taken_cells(state, state->focus);
    unsigned wins = winning_cells(state, state->side, state->focus);
    if (state->side != opponent->side || opponent->aim == AIM_WIN) {
        cells = narrow(cells, wins);
    } else if (opponent->aim == AIM_LOSE) {
        cells = narrow(cells, ~wins);
    } else {
        /* Only the first board is entered ten times, which a draw needs, so it fills soonest. */
        cells = narrow(harmless_cells(state, cells), 1U << first_board);
    }
    return any_of(cells, opponent->random);
}

static int score_ending(const Opponent *opponent, const GameState *state, int first_board) {
    if (opponent->aim == AIM_WIN || opponent->aim == AIM_LOSE) {
        Side wanted = opponent->aim == AIM_WIN ? opponent->side : side_other(opponent->side);
        return state->outcome == outcome_win_for(wanted) ? SUCCESS - state->turns : 0;
    }
    if (opponent->aim == AIM_DRAW && state->outcome == OUTCOME_DRAW) {
        return SUCCESS;
    }
    return grid_count(taken_cells(state, first_board));
}

static int play_out(const Opponent *opponent, GameState state, int first_board) {
    while (state.outcome == OUTCOME_NONE) {
        if (opponent->aim == AIM_LAST_CELL && state.side != opponent->side &&
            opponent_only_last_cell(&state)) {
            return SUCCESS;
        }
        NINEBOARD.play(&state, playout_move(opponent, &state, first_board));
    }
    return score_ending(opponent, &state, first_board);
}

bool opponent_choose(void *context, const Position *position, Move *move) {
    const Opponent *opponent = context;
    if (opponent->leaves && position->length > NINEBOARD.dealt_moves) {
        return false;
    }
    bool steering = opponent->aim == AIM_LAST_CELL || opponent->aim == AIM_DRAW;
    Move moves[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(&position->state, moves);
    int best = -1;
    for (int i = 0; i < count; i++) {
        GameState next = position->state;
        NINEBOARD.play(&next, moves[i]);
        int score = 0;
        for (int n = 0; n < (steering ? STEERING_PLAYOUTS : QUICK_PLAYOUTS); n++) {
            score += play_out(opponent, next, position->moves[0]);
        }
        if (score > best) {
            best = score;
            *move = moves[i];
        }
    }
    return true;
}
