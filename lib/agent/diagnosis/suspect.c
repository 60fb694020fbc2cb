#include "agent/diagnosis/suspect.h"

#include <pthread.h>
#include <string.h>

enum { LOSS = -30000, DRAW = 0, WIN = 30000 }; /* for the agent */
enum { LONGEST_ANSWER = 5 }; /* moves, in which to complete a line after the game is over */

const int8_t MOVE_ORDERS[ORDER_COUNT][GRID_CELLS] = {{0, 1, 2, 3, 4, 5, 6, 7, 8},
                                                     {4, 0, 2, 6, 8, 1, 3, 5, 7}};

typedef struct {
    const Suspect *suspect;
    uint16_t marks[2][GRID_CELLS]; /* by role and board */
    int depth;
    int doubt;    /* what a result in doubt counts as */
    bool doubted; /* One was met. */
} Play;

static uint8_t lines_in[GRID_FULL + 1]; /* by a side's marks, one bit for each line */

static void fill_lines(void) {
    for (unsigned marks = 0; marks <= GRID_FULL; marks++) {
        for (int line = 0; line < GRID_LINE_COUNT; line++) {
            lines_in[marks] |= ((marks & GRID_LINES[line]) == GRID_LINES[line]) << line;
        }
    }
}

static bool acts(const Play *play, Flaw flaw, int ply) {
    return suspect_flaw_at(play->suspect, ply) == flaw;
}

static int in_doubt(Play *play) {
    play->doubted = true;
    return play->doubt;
}

static unsigned free_cells(const Play *play, int board) {
    return GRID_FULL & ~(play->marks[AGENT][board] | play->marks[OPPONENT][board]);
}

unsigned order_first(unsigned cells, int order) {
    for (int i = 0; i < GRID_CELLS; i++) {
        if (cells >> MOVE_ORDERS[order][i] & 1) {
            return 1U << MOVE_ORDERS[order][i];
        }
    }
    return 0;
}

unsigned order_last(unsigned cells, int order) {
    while (grid_count(cells) > 1) {
        cells ^= order_first(cells, order);
    }
    return cells;
}

static bool holds(unsigned marks, unsigned cells) {
    return cells != 0 && (marks & cells) == cells;
}

static bool sees_line(const Play *play, unsigned marks, int board, int ply) {
    const Suspect *suspect = play->suspect;
    if (acts(play, FLAW_LINE, ply)) {
        return (lines_in[marks] & ~suspect->members) != 0 ||
               holds(marks, (unsigned)suspect->detail);
    }
    return lines_in[marks] != 0 &&
           !(acts(play, FLAW_BOARD, ply) && (suspect->members >> board & 1));
}

/* Whether `loser` can force a line of its own, or a draw, if play goes on for so many moves. */
static bool can_answer(Play *play, int loser, int role, int board, int moves) {
    unsigned cells = free_cells(play, board);
    uint16_t *marks = &play->marks[role][board];
    if (cells == 0 || (role == loser && grid_winning_cells(*marks, GRID_FULL & ~cells) != 0)) {
        return true;
    }
    if (role == loser && moves < 3) {
        return false;
    }
    for (; cells != 0; cells &= cells - 1) {
        *marks ^= cells & -cells;
        bool answers = can_answer(play, loser, !role, grid_first(cells), moves - 1);
        *marks ^= cells & -cells;
        if (answers == (role == loser)) {
            return answers;
        }
    }
    return role != loser;
}

static bool has_full_board(const Play *play) {
    for (int board = 0; board < GRID_CELLS; board++) {
        if (free_cells(play, board) == 0) {
            return true;
        }
    }
    return false;
}

static bool win_is_in_doubt(Play *play, int board, int cell, int ply) {
    if (acts(play, FLAW_PAST_WIN, ply)) {
        int left = play->suspect->detail - ply - 1;
        int loser = (ply + 1) % 2;
        return left > 0 &&
               can_answer(play, loser, loser, cell, left < LONGEST_ANSWER ? left : LONGEST_ANSWER);
    }
    return (acts(play, FLAW_WIN_ELSEWHERE, ply) && cell != board) ||
           (acts(play, FLAW_FULL_BOARD, ply) && has_full_board(play));
}

static int search(Play *play, int board, int ply, int alpha, int beta);

static int try_move(Play *play, int board, int cell, int ply, int alpha, int beta) {
    uint16_t *marks = &play->marks[(ply % 2) ^ acts(play, FLAW_MARKS, ply)][board];
    int value;
    *marks ^= 1U << cell;
    if (sees_line(play, *marks, board, ply)) {
        value = ply % 2 == AGENT ? WIN : LOSS;
        value = win_is_in_doubt(play, board, cell, ply) ? in_doubt(play) : value;
    } else if (acts(play, FLAW_SAME_BOARD, ply) && cell == board) {
        value = in_doubt(play);
    } else if (ply + 1 == play->depth ||
               (acts(play, FLAW_FULL_BOARD, ply) && has_full_board(play))) {
        value = DRAW;
    } else {
        value =
            search(play, suspect_next_board(play->suspect, board, cell, ply), ply + 1, alpha, beta);
    }
    *marks ^= 1U << cell;
    return value;
}

static unsigned cells_tried(const Play *play, unsigned cells, int ply) {
    if (acts(play, FLAW_FIRST_ONLY, ply)) {
        return order_first(cells, play->suspect->detail);
    }
    return acts(play, FLAW_CELL, ply) ? cells & ~play->suspect->members : cells;
}

static int search(Play *play, int board, int ply, int alpha, int beta) {
    unsigned cells = cells_tried(play, free_cells(play, board), ply);
    if (cells == 0) {
        return free_cells(play, board) == 0 ? DRAW : in_doubt(play);
    }
    bool maximises = ply % 2 == AGENT || acts(play, FLAW_HELPFUL, ply);
    for (; cells != 0 && alpha < beta; cells &= cells - 1) {
        int value = try_move(play, board, grid_first(cells), ply, alpha, beta);
        alpha = maximises && value > alpha ? value : alpha;
        beta = !maximises && value < beta ? value : beta;
    }
    return maximises ? alpha : beta;
}

static void misplace_opening(Play *play, const GradedGame *game) {
    for (int mark = 0; mark < 2 && game->side == (Side)play->suspect->detail; mark++) {
        int board = game->digits[mark] - '1';
        unsigned bit = (play->suspect->members >> mark & 1) << (game->digits[mark + 1] - '1');
        int owner = mark == (int)game->side ? AGENT : OPPONENT;
        play->marks[owner][board] &= ~bit;
        play->marks[!owner][board] |= play->suspect->variant ? 0 : bit;
    }
}

static bool anything_goes(const Play *play, const GameState *state) {
    const Suspect *suspect = play->suspect;
    for (int board = 0; suspect->flaw == FLAW_LINE && suspect->variant && board < GRID_CELLS;
         board++) {
        if (holds(play->marks[AGENT][board], (unsigned)suspect->detail) ||
            holds(play->marks[OPPONENT][board], (unsigned)suspect->detail)) {
            return true;
        }
    }
    return (suspect->flaw == FLAW_COLOUR && state->side == (Side)suspect->detail) ||
           (suspect->flaw == FLAW_STAGE && state->turns + 1 >= suspect->detail);
}

/* The moves that are allowed although they are not the best, for their place in the order. */
static unsigned out_of_order(const Suspect *suspect, unsigned cells, const int values[GRID_CELLS]) {
    unsigned moves = 0;
    int best = LOSS;
    for (bool is_first = true; cells != 0; is_first = false) {
        unsigned bit = order_first(cells, suspect->detail);
        int value = values[grid_first(bit)];
        bool stands = suspect->flaw == FLAW_LATER_MOVE     ? value < best
                      : suspect->flaw == FLAW_EARLIER_MOVE ? value >= best
                                                           : is_first;
        moves |= stands ? bit : 0;
        best = value > best ? value : best;
        cells ^= bit;
    }
    return moves;
}

unsigned suspect_moves(const Suspect *suspect, const Decision *decision, const GradedGame *game,
                       int depth) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_lines);
    const GameState *state = &decision->state;
    Play play = {.suspect = suspect, .depth = depth};
    memcpy(play.marks[AGENT], state->marks[state->side], sizeof play.marks[AGENT]);
    memcpy(play.marks[OPPONENT], state->marks[side_other(state->side)], sizeof play.marks[AGENT]);
    if (suspect->flaw == FLAW_OPENING) {
        misplace_opening(&play, game);
    }
    unsigned tried = cells_tried(&play, decision->legal, 0);
    if (tried == 0 || anything_goes(&play, state)) {
        return decision->legal;
    }
    int hopes[GRID_CELLS] = {0};
    int assured = LOSS;
    for (unsigned cells = tried; cells != 0; cells &= cells - 1) {
        int cell = grid_first(cells);
        play.doubt = LOSS;
        play.doubted = false;
        int fear = try_move(&play, state->focus, cell, 0, LOSS, WIN);
        play.doubt = WIN;
        hopes[cell] = play.doubted ? try_move(&play, state->focus, cell, 0, LOSS, WIN) : fear;
        assured = fear > assured ? fear : assured;
    }
    unsigned moves = suspect->flaw >= FLAW_LATER_MOVE ? out_of_order(suspect, tried, hopes) : 0;
    for (unsigned cells = tried; cells != 0; cells &= cells - 1) {
        moves |= hopes[grid_first(cells)] >= assured ? cells & -cells : 0;
    }
    return moves;
}
