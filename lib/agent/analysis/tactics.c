#include "agent/analysis/tactics.h"

#include "common/game/nineboard.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* By a side's marks, the cells that complete a line. */
static uint16_t completing[GRID_FULL + 1];

static void fill_table(void) {
    for (unsigned marks = 0; marks <= GRID_FULL; marks++) {
        completing[marks] = (uint16_t)grid_winning_cells(marks, 0);
    }
}

enum { ATTACKER, DEFENDER };

/* Arrays are by role, and then by board. */
typedef struct {
    uint16_t marks[2][GRID_CELLS];
    unsigned threats[2]; /* the boards in which it would win at once */
} Siege;

static unsigned empty_cells(const Siege *siege, int board) {
    return GRID_FULL ^ siege->marks[ATTACKER][board] ^ siege->marks[DEFENDER][board];
}

static inline void update_threats(Siege *siege, int board) {
    unsigned empty = empty_cells(siege, board);
    for (int role = ATTACKER; role <= DEFENDER; role++) {
        unsigned wins = completing[siege->marks[role][board]];
        siege->threats[role] &= ~(1U << board);
        siege->threats[role] |= (unsigned)((wins & empty) != 0) << board;
    }
}

/* Makes a move, or takes it back. */
static inline void toggle(Siege *siege, int role, int board, int cell) {
    siege->marks[role][board] ^= 1U << cell;
    update_threats(siege, board);
}

static Siege start_siege(const GameState *state, Side attacker) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    Siege siege = {0};
    memcpy(siege.marks[ATTACKER], state->marks[attacker], sizeof siege.marks[ATTACKER]);
    memcpy(siege.marks[DEFENDER], state->marks[side_other(attacker)], sizeof siege.marks[DEFENDER]);
    for (int board = 0; board < GRID_CELLS; board++) {
        update_threats(&siege, board);
    }
    return siege;
}

/* The moves that may not lose at once: one that stays in the board might block the threat there. */
static unsigned candidates(const Siege *siege, int role, int board) {
    return empty_cells(siege, board) & (~siege->threats[!role] | 1U << board);
}

static bool defender_loses(Siege *siege, int board, int length);

static bool attacker_wins(Siege *siege, int board, int length) {
    bool wins = siege->threats[ATTACKER] >> board & 1;
    unsigned cells = length >= 3 ? candidates(siege, ATTACKER, board) : 0;
    for (; cells != 0 && !wins; cells &= cells - 1) {
        int cell = grid_first(cells);
        /* Most of the time goes here: with no move to follow, every reply must lose at once. */
        if (length < 5 &&
            (empty_cells(siege, cell) & ~(siege->threats[ATTACKER] | 1U << board)) != 0) {
            continue;
        }
        toggle(siege, ATTACKER, board, cell);
        wins = defender_loses(siege, cell, length - 1);
        toggle(siege, ATTACKER, board, cell);
    }
    return wins;
}

static bool defender_loses(Siege *siege, int board, int length) {
    if ((siege->threats[DEFENDER] >> board & 1) || empty_cells(siege, board) == 0) {
        return false;
    }
    unsigned cells = candidates(siege, DEFENDER, board);
    if (length == 2 && (cells & ~(1U << board)) != 0) {
        return false;
    }
    bool loses = true;
    for (; cells != 0 && loses; cells &= cells - 1) {
        int cell = grid_first(cells);
        toggle(siege, DEFENDER, board, cell);
        loses = attacker_wins(siege, cell, length - 1);
        toggle(siege, DEFENDER, board, cell);
    }
    return loses;
}

int tactics_result(const GameState *state, Move move, int horizon) {
    GameState after = *state;
    NINEBOARD.play(&after, move);
    if (after.outcome != OUTCOME_NONE) {
        return after.outcome != OUTCOME_DRAW;
    }
    Siege by_mover = start_siege(&after, state->side);
    Siege by_opponent = start_siege(&after, after.side);
    for (int length = 2; length <= horizon; length++) {
        if (length % 2 == 0 && attacker_wins(&by_opponent, move, length - 1)) {
            return -length;
        }
        if (length % 2 == 1 && defender_loses(&by_mover, move, length - 1)) {
            return length;
        }
    }
    return 0;
}

Verdict tactics_verdict(const GameState *state, Move move, int result) {
    Verdict verdict = {.proven = result > 0 ? VALUE_WIN : VALUE_LOSS,
                       .turns_to_end = abs(result),
                       .line_length = 1,
                       .line = {move}};
    GameState now = *state;
    while (result != 1) {
        NINEBOARD.play(&now, move);
        result = result > 0 ? 1 - result : -result - 1;
        Move moves[GAME_MAX_MOVES];
        int last = NINEBOARD.legal_moves(&now, moves) - 1;
        int i = 0;
        while (i < last && tactics_result(&now, moves[i], abs(result)) != result) {
            i++;
        }
        move = verdict.line[verdict.line_length++] = moves[i];
    }
    return verdict;
}

void tactics_sharpen(const Game *game, const GameState *state, Verdict *verdict) {
    int result = game == &NINEBOARD ? tactics_result(state, verdict->line[0], TACTICS_HORIZON) : 0;
    if (result != 0) {
        *verdict = tactics_verdict(state, verdict->line[0], result);
    }
}
