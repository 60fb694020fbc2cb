#include "support/student.h"

#include "common/base/random.h"
#include "common/game/grid.h"
#include "common/game/nineboard.h"

#include <stdlib.h>
#include <string.h>

enum { WIN = 30000, ENDLESS = 2 * WIN, DIAGONAL = 6, ANTIDIAGONAL = 7, SQUARES = 81, SILENCE = -2 };

typedef struct {
    Student student;
    bool wins[2][GRID_FULL + 1];                 /* by whether the marks are the opponent's */
    int16_t worth[GRID_FULL + 1][GRID_FULL + 1]; /* of a board, by X's marks and O's, to X */
    uint16_t marks[2][GRID_CELLS];
    Side root;
    int first_cell;  /* that the root tries... */
    int cells_tried; /* ...and how many */
    Move best;
} Thinker;

static int count_lines(const Student *student, unsigned own, unsigned other) {
    const int worth[] = {0, 1, student->style & STYLE_TWOS ? 10 : 3,
                         student->bug == BUG_PAST_WIN ? 1000 : 0};
    int score = 0;
    for (int i = 0; i < GRID_LINE_COUNT; i++) {
        bool is_open = (other & GRID_LINES[i]) == 0 || student->bug == BUG_BLOCKED_LINES;
        int marks = grid_count(own & GRID_LINES[i]);
        bool counts = marks == 3 || !(student->style & (STYLE_SQUARES | STYLE_NO_EVALUATION));
        score += is_open && counts ? worth[marks] : 0;
    }
    int squares = 3 * grid_count(own & 0020) + grid_count(own & 0505);
    return score + (student->style & STYLE_SQUARES ? squares : 0);
}

static Thinker *create_thinker(const Student *student) {
    Thinker *thinker = calloc(1, sizeof *thinker);
    if (thinker == NULL) {
        abort();
    }
    thinker->student = *student;
    Bug bug = student->bug;
    for (int theirs = 0; theirs < 2; theirs++) {
        bool drops = bug == BUG_LINE || bug == (theirs ? BUG_OPPONENT_LINE : BUG_OWN_LINE);
        for (int i = 0; i < GRID_LINE_COUNT; i++) {
            bool mistyped = bug == BUG_MISTYPED_LINE && i == ANTIDIAGONAL;
            unsigned line = mistyped ? (unsigned)student->detail : GRID_LINES[i];
            bool known = !(drops && i == student->detail) &&
                         !(bug == BUG_DIAGONALS && i >= DIAGONAL) && bug != BUG_PAST_WIN;
            for (unsigned marks = 0; marks <= GRID_FULL && known; marks++) {
                thinker->wins[theirs][marks] |= (marks & line) == line;
            }
        }
    }
    for (unsigned x = 0; x <= GRID_FULL; x++) {
        for (unsigned o = 0; o <= GRID_FULL; o++) {
            if ((x & o) == 0) {
                thinker->worth[x][o] =
                    (int16_t)(count_lines(student, x, o) - count_lines(student, o, x));
            }
        }
    }
    return thinker;
}

static int score_leaf(const Thinker *thinker, Side side) {
    int score = 0;
    for (int board = 0; board < GRID_CELLS; board++) {
        score += thinker->worth[thinker->marks[SIDE_X][board]][thinker->marks[SIDE_O][board]];
    }
    Bug bug = thinker->student.bug;
    bool wrong =
        bug == BUG_EVALUATION_SIGN || (bug == BUG_EVALUATION_FOR_X && thinker->root == SIDE_O);
    return wrong != (side == SIDE_O) ? -score : score;
}

static unsigned empty_cells(const Thinker *thinker, int board) {
    return GRID_FULL ^ thinker->marks[SIDE_X][board] ^ thinker->marks[SIDE_O][board];
}

static bool is_drawn(const Thinker *thinker, int board, int ply) {
    for (int other = 0; thinker->student.bug == BUG_FULL_BOARD && other < GRID_CELLS; other++) {
        board = ply > 0 && empty_cells(thinker, other) == 0 ? other : board;
    }
    return empty_cells(thinker, board) == 0;
}

/* The cell that is tried at that place in the order, or -1. */
static int cell_to_try(const Thinker *thinker, int place, int ply) {
    static const int CENTRE_FIRST[] = {4, 0, 2, 6, 8, 1, 3, 5, 7};
    const Student *student = &thinker->student;
    int index = ply == 0 ? (thinker->first_cell + place) % GRID_CELLS : place;
    int cell = student->style & STYLE_CENTRE_FIRST ? CENTRE_FIRST[index] : index;
    Bug bug = student->bug;
    bool skips =
        cell == student->detail && (bug == BUG_CELL || (bug == BUG_ROOT_CELL && ply == 0) ||
                                    (bug == BUG_REPLY_CELL && ply % 2 == 1));
    return skips || (ply == 0 && place >= thinker->cells_tried) ? -1 : cell;
}

static int score_win(const Student *student, int ply) {
    int delay = student->style & STYLE_UNHURRIED ? 0 : student->bug == BUG_SLOW_WIN ? -ply : ply;
    return (student->bug == BUG_SMALL_WIN ? student->detail : WIN) - delay;
}

static int negamax(Thinker *thinker, int board, int depth, int ply, int alpha, int beta);

static int score_move(Thinker *thinker, int board, int cell, int depth, int ply, int alpha,
                      int beta) {
    const Student *student = &thinker->student;
    Bug bug = student->bug;
    uint16_t *marks = thinker->marks[thinker->root ^ (bug == BUG_OWN_MARKS ? 0 : ply % 2)];
    marks[board] ^= 1U << cell;
    bool flips = bug == BUG_WIN_SIGN || (bug == BUG_COLOUR && thinker->root == SIDE_O);
    int score = (flips ? -1 : 1) * score_win(student, ply);
    if (!thinker->wins[ply % 2][marks[bug == BUG_WIN_ELSEWHERE ? cell : board]] ||
        (bug == BUG_BOARD && board == student->detail)) {
        int next = bug == BUG_SAME_BOARD || (bug == BUG_INNER_BOARD && ply > 0) ? board : cell;
        if (bug == BUG_TURN && ply == 0) {
            score = negamax(thinker, next, depth - 1, ply + 2, alpha, beta);
        } else if (bug == BUG_WINDOW) {
            score = -negamax(thinker, next, depth - 1, ply + 1, -alpha, -beta);
        } else {
            score = negamax(thinker, next, depth - 1, ply + 1, -beta, -alpha);
            score = bug == BUG_NO_NEGATION ? score : -score;
        }
    }
    bool stays = (bug == BUG_ROOT_STAYS && ply == 0) || (bug == BUG_CUT_OFF_STAYS && score >= beta);
    marks[board] ^= stays ? 0 : 1U << cell;
    return score;
}

static int negamax(Thinker *thinker, int board, int depth, int ply, int alpha, int beta) {
    const Student *student = &thinker->student;
    Bug bug = student->bug;
    if (is_drawn(thinker, board, ply)) {
        return 0;
    }
    if (depth == 0) {
        return score_leaf(thinker, thinker->root ^ (ply % 2));
    }
    int sign = bug == BUG_ALWAYS_MAX && ply % 2 == 1 ? -1 : 1;
    int best = bug == BUG_BEST_FROM_ZERO && ply == 0 ? 0 : -ENDLESS;
    int best_cell = 0;
    for (int place = 0; place < GRID_CELLS; place++) {
        int cell = cell_to_try(thinker, place, ply);
        if (cell < 0 || (empty_cells(thinker, board) >> cell & 1) == 0) {
            continue;
        }
        int score = sign * score_move(thinker, board, cell, depth, ply, alpha, beta);
        if (score > best || (score == best && ply == 0 && bug == BUG_TIES) ||
            (bug == BUG_LAST_SCORE && ply > 0)) {
            best = score;
            best_cell = cell;
            alpha = score > alpha && bug != BUG_ALWAYS_MAX ? score : alpha;
            thinker->best = ply == 0 || bug == BUG_DEEP_BEST ? (Move)cell : thinker->best;
        }
        if (alpha >= beta) {
            break;
        }
    }
    if (student->style & STYLE_FAIL_HARD && sign > 0 && bug != BUG_ALWAYS_MAX) {
        best = alpha < beta || bug == BUG_WINDOW ? alpha : beta;
    }
    return bug == BUG_MOVE_AS_SCORE ? best_cell + 1 : sign * best;
}

static Move any_move(const GameState *state, Random *random) {
    Move moves[GAME_MAX_MOVES];
    return moves[random_below(random, NINEBOARD.legal_moves(state, moves))];
}

static Move sample(const GameState *state, int playouts, Random *random) {
    Move moves[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(state, moves);
    int best = 0;
    int wins[GRID_CELLS] = {0};
    for (int i = 0; i < count; i++) {
        for (int playout = 0; playout < playouts; playout++) {
            GameState now = *state;
            NINEBOARD.play(&now, moves[i]);
            while (now.outcome == OUTCOME_NONE) {
                NINEBOARD.play(&now, any_move(&now, random));
            }
            wins[i] += now.outcome == outcome_win_for(state->side);
        }
        best = wins[i] > wins[best] ? i : best;
    }
    return moves[best];
}

static Move choose(Thinker *thinker, const Position *position, Random *random) {
    const Student *student = &thinker->student;
    const GameState *state = &position->state;
    Bug bug = student->bug;
    if (student->style & STYLE_SAMPLING) {
        return sample(state, student->detail, random);
    }
    if (student->depth == 0 || (bug == BUG_RANDOM_LATE && position->length >= student->detail) ||
        (bug == BUG_RANDOM_MOVES && random_below(random, student->detail) == 0)) {
        return any_move(state, random);
    }
    memcpy(thinker->marks, state->marks, sizeof thinker->marks);
    if (bug == BUG_OPENING && state->side == SIDE_X) {
        thinker->marks[SIDE_X][position->moves[0]] ^= 1U << position->moves[1];
        thinker->marks[SIDE_O][position->moves[0]] ^= 1U << position->moves[1];
    }
    if (bug == BUG_FORGETS_OWN) {
        memset(thinker->marks[state->side], 0, sizeof thinker->marks[0]);
    }
    thinker->root = state->side;
    thinker->first_cell = student->style & STYLE_SHUFFLED ? random_below(random, GRID_CELLS) : 0;
    bool is_cut = bug == BUG_CUT_SHORT && random_below(random, 4) == 0;
    thinker->cells_tried = is_cut ? 1 + random_below(random, GRID_CELLS) : GRID_CELLS;
    thinker->best = (Move)grid_first(empty_cells(thinker, state->focus));
    int depth = student->depth - (bug == BUG_SHALLOW) +
                (student->style & STYLE_DEEPENING ? state->turns / 12 : 0);
    int score = negamax(thinker, state->focus, depth, 0, -ENDLESS, ENDLESS);
    bool is_silent = bug == BUG_SILENT_WHEN_LOST && score < -WIN / 2;
    return (Move)(is_silent ? SILENCE : thinker->best - (bug == BUG_FROM_CELL_0));
}

/* False if the move is not legal. */
static bool play(Position *position, Move move) {
    const GameState *state = &position->state;
    unsigned taken = state->marks[SIDE_X][state->focus] | state->marks[SIDE_O][state->focus];
    if (move < 0 || (taken >> move & 1)) {
        return false;
    }
    position_play(position, move);
    return true;
}

void student_play_match(const Student *student, const Student *opponent, int games, uint64_t seed,
                        GameTaker *take, void *context) {
    Thinker *thinkers[2] = {create_thinker(student), create_thinker(opponent)};
    char name[32] = "opponent";
    if (opponent->depth > 0 && opponent->style == 0 && opponent->bug == BUG_NONE) {
        snprintf(name, sizeof name, "alphabeta:%d", opponent->depth);
    }
    Random random = {seed};
    for (int game = 0; game < games; game++) {
        Side side = game % 2 == 0 ? SIDE_X : SIDE_O;
        int opening = (int)((seed + 7 * (uint64_t)(game / 2)) % SQUARES);
        Position position;
        position_start(&position, &NINEBOARD);
        position_play(&position, (Move)(opening / GRID_CELLS));
        position_play(&position, (Move)(opening % GRID_CELLS));
        Move move;
        do {
            move = choose(thinkers[position.state.side != side], &position, &random);
        } while (play(&position, move) && position.state.outcome == OUTCOME_NONE);
        bool is_over = position.state.outcome != OUTCOME_NONE;
        Cause forfeit = move == SILENCE ? CAUSE_TIMEOUT : CAUSE_ILLEGAL_MOVE;
        char note[32] = "";
        if (!is_over && forfeit == CAUSE_ILLEGAL_MOVE) {
            snprintf(note, sizeof note, "%c sent '%d'", side_letter(side), move + 1);
        }
        ResultRow row = {.outcome =
                             is_over ? position.state.outcome : outcome_win_for(side_other(side)),
                         .cause = is_over ? cause_of_ending(&position) : forfeit,
                         .position = &position,
                         .match = "",
                         .game = game + 1,
                         .opening_length = NINEBOARD.dealt_moves,
                         .note = note};
        row.names[side] = "student";
        row.names[side_other(side)] = name;
        take(&row, context);
    }
    free(thinkers[0]);
    free(thinkers[1]);
}
