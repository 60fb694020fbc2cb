#include "agent/diagnosis/replica.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { WIN = 30000, ENDLESS = 2 * WIN, BOARD_CODES = 19683 };
enum { LINE_IN_TWOS = 10 }; /* what three in a row is worth where only the evaluation sees it */

/* What a line is worth with one mark and with two. If they are `net`, a line that holds both sides'
 * marks counts for the side that has more. */
static const struct {
    int one, two;
    bool net;
} EVALUATIONS[REPLICA_EVALUATIONS] = {{1, 3, false}, {1, 10, false}, {1, 5, false}, {1, 2, false},
                                      {0, 4, false}, {1, 5, true},   {1, 2, true}};

static uint16_t codes[GRID_FULL + 1]; /* marks as digits in base 3 */
static bool has_line[GRID_FULL + 1];
static uint16_t in_order[ORDER_COUNT][GRID_FULL + 1]; /* cells, as their places in an order */
static int8_t worths[REPLICA_EVALUATIONS][BOARD_CODES];

typedef struct {
    const Suspect *suspect;
    ReplicaStyle style;
    int depth;
    uint16_t marks[2][GRID_CELLS]; /* by role and board */
    int score;                     /* for the agent */
} Replica;

static int line_worth(int evaluation, int own, int other) {
    int lead = own == 0 || other == 0 || EVALUATIONS[evaluation].net ? abs(own - other) : 0;
    int worth = lead == 1   ? EVALUATIONS[evaluation].one
                : lead == 2 ? EVALUATIONS[evaluation].two
                            : 0;
    return own > other ? worth : -worth;
}

static void fill_tables(void) {
    for (unsigned marks = 1; marks <= GRID_FULL; marks++) {
        codes[marks] = (uint16_t)(3 * codes[marks / 2] + marks % 2);
        has_line[marks] = grid_has_line(marks);
        for (int place = 0; place < GRID_CELLS; place++) {
            for (int order = 0; order < ORDER_COUNT; order++) {
                in_order[order][marks] |= (marks >> MOVE_ORDERS[order][place] & 1) << place;
            }
        }
    }
    for (unsigned own = 0; own <= GRID_FULL; own++) {
        for (unsigned other = 0; other <= GRID_FULL; other++) {
            for (int line = 0; line < GRID_LINE_COUNT && (own & other) == 0; line++) {
                int mine = grid_count(own & GRID_LINES[line]);
                int theirs = grid_count(other & GRID_LINES[line]);
                for (int i = 0; i < REPLICA_EVALUATIONS; i++) {
                    int8_t *worth = &worths[i][codes[own] + 2 * codes[other]];
                    *worth = (int8_t)(*worth + line_worth(i, mine, theirs));
                }
            }
        }
    }
}

static bool has_manner(const Replica *replica, unsigned manner) {
    return (replica->style.manners & manner) != 0;
}

static int worth_of(const Replica *replica, int board) {
    int code = codes[replica->marks[AGENT][board]] + 2 * codes[replica->marks[OPPONENT][board]];
    return worths[replica->style.evaluation][code];
}

static void toggle(Replica *replica, int role, int board, int cell) {
    replica->score -= worth_of(replica, board);
    replica->marks[role][board] ^= 1U << cell;
    replica->score += worth_of(replica, board);
}

static unsigned free_places(const Replica *replica, int board) {
    unsigned taken = replica->marks[AGENT][board] | replica->marks[OPPONENT][board];
    return in_order[has_manner(replica, MANNER_CENTRE_FIRST)][GRID_FULL ^ taken];
}

static int first_cell(const Replica *replica, unsigned places) {
    return MOVE_ORDERS[has_manner(replica, MANNER_CENTRE_FIRST)][grid_first(places)];
}

static int negamax(Replica *replica, int role, int board, int ply, int alpha, int beta);

/* The score of what follows a move that did not end the game. */
static int search_below(Replica *replica, int role, int board, int ply, int alpha, int beta) {
    Flaw flaw = suspect_flaw_at(replica->suspect, ply);
    if (flaw == FLAW_TURN) {
        return negamax(replica, role, board, ply + 1, alpha, beta);
    }
    if (flaw == FLAW_WINDOW) {
        return replica->suspect->variant ? -negamax(replica, !role, board, ply + 1, beta, alpha)
                                         : -negamax(replica, !role, board, ply + 1, -alpha, -beta);
    }
    int value = negamax(replica, !role, board, ply + 1, -beta, -alpha);
    return flaw == FLAW_NEGATION ? value : -value;
}

/* Makes a move, scores it for its player and takes it back. */
static int try_move(Replica *replica, int role, int board, int cell, int ply, int alpha, int beta) {
    const Suspect *suspect = replica->suspect;
    Flaw flaw = suspect_flaw_at(suspect, ply);
    int owner = role ^ (flaw == FLAW_MARKS);
    bool had_line = has_line[replica->marks[owner][board]];
    toggle(replica, owner, board, cell);
    int two = EVALUATIONS[replica->style.evaluation].two;
    int value;
    if (!has_line[replica->marks[owner][board]] || flaw == FLAW_WIN_TEST) {
        int next = suspect_next_board(suspect, board, cell, ply);
        value = search_below(replica, role, next, ply, alpha, beta);
    } else if (flaw == FLAW_PAST_WIN) {
        int line = had_line ? 0 : LINE_IN_TWOS * two;
        value = line + search_below(replica, role, cell, ply, alpha - line, beta - line);
    } else if (flaw == FLAW_WIN_WORTH) {
        value = suspect->detail * two / 2;
    } else {
        bool loses = owner != role || (flaw == FLAW_NEGATION && !suspect->variant);
        value = loses ? ply - WIN : WIN - ply;
    }
    if (flaw != FLAW_UNDO || (suspect->variant && value < beta)) {
        toggle(replica, owner, board, cell);
    }
    return value;
}

/* The places in its order that are still to be tried, after the first of these. */
static unsigned later_places(const Replica *replica, unsigned places, int board, Flaw flaw) {
    places &= flaw == FLAW_FIRST_ONLY ? 0 : places - 1;
    /* A mark that was left behind, at any ply, may have taken one. */
    return replica->suspect->flaw == FLAW_UNDO ? places & free_places(replica, board) : places;
}

static int negamax(Replica *replica, int role, int board, int ply, int alpha, int beta) {
    unsigned places = free_places(replica, board);
    if (places == 0 || ply == replica->depth) {
        return places == 0 ? 0 : role == AGENT ? replica->score : -replica->score;
    }
    Flaw flaw = suspect_flaw_at(replica->suspect, ply);
    int best = flaw == FLAW_HELPFUL ? ENDLESS : -ENDLESS;
    for (; places != 0; places = later_places(replica, places, board, flaw)) {
        int value = try_move(replica, role, board, first_cell(replica, places), ply, alpha, beta);
        if (flaw == FLAW_HELPFUL) {
            best = value < best ? value : best;
            continue;
        }
        best = value > best || flaw == FLAW_LAST_ONLY ? value : best;
        alpha = value > alpha ? value : alpha;
        if (alpha >= beta) {
            return has_manner(replica, MANNER_FAIL_HARD) ? beta : best;
        }
    }
    return has_manner(replica, MANNER_FAIL_HARD) ? alpha : best;
}

static unsigned search_root(Replica *replica, int board) {
    const Suspect *suspect = replica->suspect;
    Flaw flaw = suspect_flaw_at(suspect, 0);
    bool is_fresh = has_manner(replica, MANNER_FRESH_WINDOW);
    /* With alpha just below the best score, a tie is a real one. But some bugs turn on alpha. */
    bool minds_alpha =
        suspect->flaw == FLAW_UNDO || flaw == FLAW_NEGATION || flaw == FLAW_LATER_MOVE;
    bool finds_ties = flaw != FLAW_WINDOW && (is_fresh || !minds_alpha);
    bool takes_last_tie = flaw == FLAW_LATER_MOVE && !suspect->variant;
    unsigned places = free_places(replica, board);
    unsigned moves = 1U << first_cell(replica, places);
    int best = flaw == FLAW_FROM_ZERO ? 0 : -ENDLESS;
    for (; places != 0; places = later_places(replica, places, board, flaw)) {
        int cell = first_cell(replica, places);
        int alpha = is_fresh ? -ENDLESS : best - finds_ties;
        int value = try_move(replica, AGENT, board, cell, 0, alpha, ENDLESS);
        if (value > best || (value == best && takes_last_tie) || flaw == FLAW_LAST_ONLY) {
            best = value;
            moves = 1U << cell;
        } else if (value == best && (finds_ties || flaw == FLAW_LATER_MOVE)) {
            moves |= 1U << cell;
        }
    }
    return moves;
}

unsigned replica_moves(const Suspect *suspect, ReplicaStyle style, const GameState *state,
                       int depth) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    Replica replica = {.suspect = suspect, .style = style, .depth = depth};
    memcpy(replica.marks[AGENT], state->marks[state->side], sizeof replica.marks[AGENT]);
    memcpy(replica.marks[OPPONENT], state->marks[!state->side], sizeof replica.marks[AGENT]);
    for (int board = 0; board < GRID_CELLS; board++) {
        replica.score += worth_of(&replica, board);
    }
    return search_root(&replica, state->focus);
}
