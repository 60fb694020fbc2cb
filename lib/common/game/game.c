#include "common/game/game.h"

#include <string.h>

enum { LINE_LENGTH = 3 };

static const char *const CAUSE_NAMES[CAUSE_COUNT] = {
    [CAUSE_TRIPLE] = "triple",         [CAUSE_FULL_BOARD] = "full_board",
    [CAUSE_CAPTURES] = "captures",     [CAUSE_TURN_LIMIT] = "turn_limit",
    [CAUSE_TIMEOUT] = "timeout",       [CAUSE_ILLEGAL_MOVE] = "illegal_move",
    [CAUSE_DISCONNECT] = "disconnect", [CAUSE_NEVER_CONNECTED] = "never_connected",
};

const char *cause_name(Cause cause) {
    return CAUSE_NAMES[cause];
}

bool cause_parse(const char *name, Cause *cause) {
    for (int i = 0; i < CAUSE_COUNT; i++) {
        if (strcmp(name, CAUSE_NAMES[i]) == 0) {
            *cause = (Cause)i;
            return true;
        }
    }
    return false;
}

/* The cells of the line that leaves `cell` in one direction, or 0 if it would leave the board. */
static unsigned line_from(int cell, int across, int down, int right) {
    int last_row = cell / across + (LINE_LENGTH - 1) * down;
    int last_column = cell % across + (LINE_LENGTH - 1) * right;
    if (last_row >= across || last_column < 0 || last_column >= across) {
        return 0;
    }
    unsigned line = 0;
    for (int i = 0; i < LINE_LENGTH; i++) {
        line |= 1U << (cell + i * (down * across + right));
    }
    return line;
}

unsigned game_winning_line(const Game *game, const GameState *state) {
    static const int DIRECTIONS[4][2] = {{0, 1}, {1, -1}, {1, 0}, {1, 1}};
    if (state->outcome == OUTCOME_NONE || state->outcome == OUTCOME_DRAW) {
        return 0;
    }
    int across = game->layout.cells_across;
    Side winner = state->outcome == OUTCOME_X_WINS ? SIDE_X : SIDE_O;
    unsigned own = state->marks[winner][state->last_square / (across * across)];
    unsigned cells = 0;
    for (int cell = 0; cell < across * across; cell++) {
        for (int i = 0; i < 4; i++) {
            unsigned line = line_from(cell, across, DIRECTIONS[i][0], DIRECTIONS[i][1]);
            cells |= (own & line) == line ? line : 0;
        }
    }
    return cells;
}

uint64_t perft_count(const Game *game, const GameState *state, int depth) {
    if (depth == 0) {
        return 1;
    }
    Move moves[GAME_MAX_MOVES];
    int count = game->legal_moves(state, moves);
    if (depth == 1) {
        return (uint64_t)count;
    }
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        GameState child = *state;
        game->play(&child, moves[i]);
        total += perft_count(game, &child, depth - 1);
    }
    return total;
}
