#include "support/student.h"

#include "common/base/random.h"
#include "common/game/grid.h"
#include "common/game/nineboard.h"

#include <string.h>

enum { WIN = 10000, DIAGONAL = 6, ANTIDIAGONAL = 7, SQUARES = 81 };
static const double CLOCK_SECONDS = 10, PANIC_SECONDS = 6;

typedef struct {
    Student student;
    bool wins[2][GRID_FULL + 1]; /* by whether the marks are the opponent's */
    uint16_t marks[2][GRID_CELLS];
    Side root;
    int first_cell; /* that the root tries */
    Move best;
} Thinker;

static Thinker create_thinker(const Student *student) {
    Thinker thinker = {.student = *student};
    Bug bug = student->bug;
    for (int theirs = 0; theirs < 2; theirs++) {
        bool drops = bug == BUG_LINE || bug == (theirs ? BUG_OPPONENT_LINE : BUG_OWN_LINE);
        for (int i = 0; i < GRID_LINE_COUNT; i++) {
            bool mistyped = bug == BUG_MISTYPED_LINE && i == ANTIDIAGONAL;
            unsigned line = mistyped ? (unsigned)student->detail : GRID_LINES[i];
            bool known =
                !(drops && i == student->detail) && !(bug == BUG_DIAGONALS && i >= DIAGONAL);
            for (unsigned marks = 0; marks <= GRID_FULL && known; marks++) {
                thinker.wins[theirs][marks] |= (marks & line) == line;
            }
        }
    }
    return thinker;
}

/* One board's worth to the side that owns `own`. */
static int evaluate(const Thinker *thinker, unsigned own, unsigned other) {
    static int8_t line_counts[GRID_FULL + 1][GRID_FULL + 1]; /* plus one, once known */
    if (thinker->student.style == STYLE_CENTRE) {
        return 3 * grid_count(own & 0020) + grid_count(own & 0505);
    }
    if (line_counts[own][other] == 0) {
        line_counts[own][other] = (int8_t)(grid_line_count(own, other) + 1);
    }
    return thinker->student.style == STYLE_FIRST ? 0 : line_counts[own][other] - 1;
}

static int score_leaf(const Thinker *thinker, Side side) {
    int score = 0;
    for (int board = 0; board < GRID_CELLS; board++) {
        unsigned own = thinker->marks[side][board];
        unsigned other = thinker->marks[side_other(side)][board];
        score += evaluate(thinker, own, other) - evaluate(thinker, other, own);
    }
    Bug bug = thinker->student.bug;
    bool wrong =
        bug == BUG_EVALUATION_SIGN || (bug == BUG_EVALUATION_FOR_X && thinker->root == SIDE_O);
    return wrong ? -score : score;
}

static bool skips(const Student *student, int cell, int ply) {
    Bug bug = student->bug;
    return cell == student->detail && (bug == BUG_CELL || (bug == BUG_ROOT_CELL && ply == 0) ||
                                       (bug == BUG_REPLY_CELL && ply % 2 == 1));
}

static int negamax(Thinker *thinker, Side side, int board, int depth, int ply, int alpha,
                   int beta) {
    const Student *student = &thinker->student;
    unsigned empty = GRID_FULL ^ thinker->marks[SIDE_X][board] ^ thinker->marks[SIDE_O][board];
    if (empty == 0 || depth == 0) {
        return empty == 0 ? 0 : score_leaf(thinker, side);
    }
    bool flips =
        student->bug == BUG_WIN_SIGN || (student->bug == BUG_COLOUR && thinker->root == SIDE_O);
    int best = -2 * WIN;
    for (int i = 0; i < GRID_CELLS && best < beta; i++) {
        int cell = ply == 0 ? (thinker->first_cell + i) % GRID_CELLS : i;
        if ((empty >> cell & 1) == 0 || skips(student, cell, ply)) {
            continue;
        }
        thinker->marks[side][board] ^= 1U << cell;
        int score = (flips ? -1 : 1) * (student->style == STYLE_UNHURRIED ? WIN : WIN - ply);
        if (!thinker->wins[ply % 2][thinker->marks[side][board]] ||
            (student->bug == BUG_BOARD && board == student->detail)) {
            score = negamax(thinker, side_other(side), cell, depth - 1, ply + 1, -beta, -alpha);
            score = student->bug == BUG_NO_NEGATION ? score : -score;
        }
        thinker->marks[side][board] ^= 1U << cell;
        if (score > best || (score == best && ply == 0 && student->bug == BUG_PRUNING)) {
            best = score;
            alpha = score > alpha ? score : alpha;
            thinker->best = ply == 0 ? (Move)cell : thinker->best;
        }
    }
    return student->bug == BUG_PRUNING && best > beta ? beta : best;
}

static Move choose(Thinker *thinker, const GameState *state, double clock, Random *random) {
    const Student *student = &thinker->student;
    Move moves[GAME_MAX_MOVES];
    int count = NINEBOARD.legal_moves(state, moves);
    if (student->depth == 0 || (student->bug == BUG_PANIC && clock < PANIC_SECONDS) ||
        (student->bug == BUG_RANDOM_MOVES && random_below(random, student->detail) == 0)) {
        return moves[random_below(random, count)];
    }
    memcpy(thinker->marks, state->marks, sizeof thinker->marks);
    thinker->root = state->side;
    thinker->first_cell = student->style == STYLE_SHUFFLED ? random_below(random, GRID_CELLS) : 0;
    thinker->best = moves[0];
    int depth = student->depth - (student->bug == BUG_SHALLOW) +
                (student->style == STYLE_DEEPENING ? state->turns / 8 : 0);
    negamax(thinker, state->side, state->focus, depth, 0, -3 * WIN, 3 * WIN);
    return thinker->best;
}

void student_play_match(const Student *student, const Student *opponent, int games, uint64_t seed,
                        GameTaker *take, void *context) {
    Thinker thinkers[2] = {create_thinker(student), create_thinker(opponent)};
    Random random = {seed};
    for (int game = 0; game < games; game++) {
        Side side = game % 2 == 0 ? SIDE_X : SIDE_O;
        Position position;
        position_start(&position, &NINEBOARD);
        position_play(&position, (Move)(game / 2 % GRID_CELLS));
        position_play(&position, (Move)(game / 2 % SQUARES / GRID_CELLS));
        double seconds[SQUARES];
        double clocks[2] = {CLOCK_SECONDS, CLOCK_SECONDS};
        double pace = random_fraction(&random);
        int count = 0;
        while (position.state.outcome == OUTCOME_NONE) {
            Side mover = position.state.side;
            Move move = choose(&thinkers[mover != side], &position.state, clocks[mover], &random);
            seconds[count] = clocks[mover] * 0.4 * pace * random_fraction(&random);
            clocks[mover] -= seconds[count++];
            position_play(&position, move);
        }
        ResultRow row = {.outcome = position.state.outcome,
                         .cause = cause_of_ending(&position),
                         .position = &position,
                         .match = "",
                         .game = game + 1,
                         .opening_length = NINEBOARD.dealt_moves,
                         .clock_initial = CLOCK_SECONDS,
                         .time_count = count,
                         .seconds = seconds,
                         .note = ""};
        row.names[side] = "student";
        row.names[side_other(side)] = "opponent";
        take(&row, context);
    }
}
