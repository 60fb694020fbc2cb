#include "agent/diagnosis/forfeits.h"

#include "agent/diagnosis/advice.h"
#include "common/game/nineboard.h"

#include <math.h>
#include <string.h>

/* Forfeits are compared with its other turns at most so many moves before or after them, as most
 * features of a position grow commoner with the game. */
enum { NEARBY_MOVES = 4 };

enum { LEAST_MISPLAYS = 8 }; /* illegal moves, to go by their cells */

static const double SIGNIFICANCE = 1e-4;
static const double LEAST_SHARE = 0.8; /* of its forfeits, that show a sign */
static const double MOST_USUAL = 0.3;  /* of its turns, that show it */

typedef enum {
    SIGN_NONE,
    SIGN_ONLY_CELL,     /* only cell `detail` is free */
    SIGN_LOST,          /* every move loses within `detail` moves */
    SIGN_FULL_BOARD,    /* some board has at most `detail` free cells */
    SIGN_OPENING_BOARD, /* the board in play holds the game's mark number `detail`, from 0 */
} SignKind;

typedef struct {
    SignKind kind;
    int detail;
    int forfeits;      /* that show it */
    double log_chance; /* of so many, if the sign had nothing to do with them */
    bool is_certain;
} Sign;

bool forfeit_has_position(const GradedGame *game) {
    return graded_game_is_forfeited(game) && game->cause != CAUSE_NEVER_CONNECTED &&
           game->end.turns > 0 && game->end.side == game->side;
}

static int loses_within(const GameState *state, int horizon) {
    int longest = 0;
    for (unsigned cells = free_cells_of(state); cells != 0; cells &= cells - 1) {
        int result = tactics_result(state, (Move)grid_first(cells), horizon);
        if (result >= 0) {
            return 0;
        }
        longest = -result > longest ? -result : longest;
    }
    return longest;
}

int forfeit_loses_within(const GameState *state) {
    return loses_within(state, TACTICS_HORIZON);
}

static bool shows(const Sign *sign, const GradedGame *game, const GameState *state) {
    switch (sign->kind) {
    case SIGN_ONLY_CELL:
        return free_cells_of(state) == 1U << sign->detail;
    case SIGN_LOST:
        return loses_within(state, sign->detail) > 0;
    case SIGN_FULL_BOARD:
        for (int board = 0; board < GRID_CELLS; board++) {
            unsigned taken = state->marks[SIDE_X][board] | state->marks[SIDE_O][board];
            if (GRID_CELLS - grid_count(taken) <= sign->detail) {
                return true;
            }
        }
        return false;
    case SIGN_OPENING_BOARD:
        return state->focus == game->digits[sign->detail] - '1';
    default:
        return false;
    }
}

static bool is_explained(const Sign *sign, const GradedGame *game) {
    return forfeit_has_position(game) && shows(sign, game, &game->end) &&
           (sign->kind != SIGN_OPENING_BOARD || game->cause == CAUSE_ILLEGAL_MOVE);
}

/* Twice as long as its longest move is more than a busy machine explains. */
static bool had_time(const Gradebook *gradebook, const GradedGame *game) {
    return game->cause != CAUSE_TIMEOUT || !(game->clock < 2 * gradebook->longest_move);
}

/* Counts the turns that it answered, from move `first` to `last`, and those that show the sign. */
static void count_answers(const Gradebook *gradebook, const Sign *sign, int first, int last,
                          int *answers, int *showing) {
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        GameState state;
        NINEBOARD.start(&state);
        for (int move = 0; game->digits[move] != '\0' && move <= last; move++) {
            if (move >= first && move >= game->opening_length && state.side == game->side) {
                ++*answers;
                *showing += shows(sign, game, &state);
            }
            NINEBOARD.play(&state, (Move)(game->digits[move] - '1'));
        }
    }
}

/* A few forfeits cannot rule chance out. They still point to a sign that is rare in any game, if
 * all show it and the agent has never answered where it showed. */
static void try_sign(const Gradebook *gradebook, Sign sign, Sign *best) {
    int forfeits = 0, hits = 0, first = GRADEBOOK_MAX_DIGITS, last = 0;
    bool had_time_always = true;
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        bool is_hit = is_explained(&sign, game);
        sign.forfeits += is_hit;
        if (forfeit_has_position(game) && !game->is_repeat) {
            forfeits++;
            hits += is_hit;
            had_time_always &= had_time(gradebook, game);
            first = game->end.turns + 1 < first ? game->end.turns + 1 : first;
            last = game->end.turns + 1 > last ? game->end.turns + 1 : last;
        }
    }
    if (hits == 0 || hits < LEAST_SHARE * forfeits) {
        return;
    }
    int answers = 0, showing = 0;
    count_answers(gradebook, &sign, first - NEARBY_MOVES, last + NEARBY_MOVES, &answers, &showing);
    double usual = (double)(showing + hits) / (answers + forfeits);
    sign.log_chance = hits * log(usual) + (forfeits - hits) * log(forfeits);
    sign.is_certain = hits > 1 && usual <= MOST_USUAL && sign.log_chance < log(SIGNIFICANCE);
    bool is_likely = sign.kind <= SIGN_LOST && hits == forfeits && showing == 0 && had_time_always;
    if ((sign.is_certain || is_likely) &&
        (best->kind == SIGN_NONE || sign.log_chance < best->log_chance)) {
        *best = sign;
    }
}

static Sign find_sign(const Gradebook *gradebook) {
    static const struct {
        SignKind kind;
        int first, last, step;
    } SIGNS[] = {{SIGN_ONLY_CELL, 0, GRID_CELLS - 1, 1},
                 {SIGN_LOST, 2, TACTICS_HORIZON, 2},
                 {SIGN_FULL_BOARD, 0, 2, 1},
                 {SIGN_OPENING_BOARD, 0, 1, 1}};
    Sign best = {.kind = SIGN_NONE};
    for (size_t i = 0; i < sizeof SIGNS / sizeof *SIGNS; i++) {
        for (int detail = SIGNS[i].first; detail <= SIGNS[i].last; detail += SIGNS[i].step) {
            try_sign(gradebook, (Sign){.kind = SIGNS[i].kind, .detail = detail}, &best);
        }
    }
    return best;
}

static void remark_on_sign(Remarks *remarks, const Sign *sign, bool is_known) {
    char lead[REMARK_SUMMARY];
    snprintf(lead, sizeof lead,
             sign->forfeits == 1 ? "It forfeited %d game in a position"
                                 : "It forfeited %d games, each in a position",
             sign->forfeits);
    const char *means = sign->is_certain ? "That usually means"
                                         : "More games would make sure, but that usually means";
    char summary[REMARK_SUMMARY];
    snprintf(summary, sizeof summary, "has no move when only cell %d is free", sign->detail + 1);
    if (is_known) {
        remarks_add(remarks, "For the same reason, it forfeited %d game%s.", sign->forfeits,
                    plural(sign->forfeits));
    } else if (sign->kind == SIGN_ONLY_CELL) {
        remarks_add_fault(remarks, "cell", summary,
                          "%s where only cell %d is free. %s that a loop or a random choice leaves "
                          "that cell out. Cells run from 1 to 9.",
                          lead, sign->detail + 1, means);
    } else if (sign->kind == SIGN_LOST) {
        remarks_add_fault(remarks, "no_move", "has no move when every move loses",
                          "%s where every move loses within %d moves. %s that it has no move when "
                          "every move loses: no score beats the one that it starts with, such as "
                          "minus infinity, so its best move is never set. Start with any legal "
                          "move as the best.",
                          lead, sign->detail, means);
    } else if (sign->kind == SIGN_FULL_BOARD) {
        remarks_add_fault(remarks, "full_board", "fails when a board fills up",
                          "%s where a board is full%s. %s that its search cannot cope with a full "
                          "board. A move that sends the other side to one is a draw.",
                          lead, sign->detail > 0 ? " or nearly so" : "", means);
    } else {
        remarks_add_fault(remarks, "opening", "loses track of the opening moves",
                          "%s where it had to play in the board of the game's %s mark, and its "
                          "move was illegal. %s that this mark is missing from its copy of the "
                          "board. Check how it reads second_move and third_move.",
                          lead, sign->detail == 0 ? "first" : "second", means);
    }
}

typedef struct {
    const char *kind, *summary, *symptom, *advice;
} Misplay;

/* What its illegal moves have in common, or NULL. The opening marks have a sign of their own. */
static const Misplay *find_misplay(const Gradebook *gradebook) {
    static const Misplay FROM_ZERO = {"numbering", "numbers its cells from 0",
                                      "It sends 0 but never 9",
                                      "Cells run from 1 to 9, so add 1 to the move that it sends."};
    static const Misplay OWN = {
        "record", "does not record its own moves",
        "It plays on its own marks, never the opponent's",
        "Check that it puts each move that it sends on its copy of the board, in the right place."};
    static const Misplay TAKEN = {
        "taken", "plays on cells that are taken", "It plays on cells that are taken",
        ONE_OF_4(
            "A deeper level of its search sets the move to send, which only the top level may do.",
            MISTAKE_UNDO " Its board then fills up, and it finds no move.",
            "It records the opponent's move in the wrong place, or not at all.",
            MISTAKE_BEST_SCORE " No move is then chosen.")};
    int zeros = 0, own = 0, theirs = 0;
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        if (!forfeit_has_position(game) || game->is_repeat || game->refused < 0) {
            continue;
        }
        const char square[] = {(char)('1' + game->end.focus), (char)('0' + game->refused)};
        bool is_opening =
            memcmp(game->digits, square, 2) == 0 || memcmp(game->digits + 1, square, 2) == 0;
        unsigned cell = is_opening ? 0 : 1U << game->refused >> 1;
        zeros += game->refused == 0;
        own += (game->end.marks[game->side][game->end.focus] & cell) != 0;
        theirs += (game->end.marks[!game->side][game->end.focus] & cell) != 0;
    }
    bool sends_nine = false;
    for (int i = 0; i < gradebook->decision_count; i++) {
        sends_nine |= gradebook->decisions[i].move == GRID_CELLS - 1;
    }
    if (own + theirs + zeros < LEAST_MISPLAYS || (zeros > 0 && sends_nine)) {
        return NULL;
    }
    return zeros > 0 ? &FROM_ZERO : theirs == 0 ? &OWN : &TAKEN;
}

bool remark_on_illegal_moves(Remarks *remarks, const Gradebook *gradebook) {
    const Misplay *misplay = find_misplay(gradebook);
    if (misplay == NULL || find_sign(gradebook).kind != SIGN_NONE) {
        return false;
    }
    int forfeits = 0;
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        forfeits += game->cause == CAUSE_ILLEGAL_MOVE && graded_game_is_forfeited(game);
    }
    remarks_add_fault(remarks, misplay->kind, misplay->summary,
                      "It forfeited %d games by an illegal move. %s. %s", forfeits,
                      misplay->symptom, misplay->advice);
    return true;
}

/* The forfeits of one kind that no sign explains. */
static void remark_on_rest(Remarks *remarks, const Gradebook *gradebook, const Sign *sign,
                           Cause cause) {
    static const char *const HOW[CAUSE_COUNT] = {[CAUSE_TIMEOUT] = "by running out of time",
                                                 [CAUSE_ILLEGAL_MOVE] = "by an illegal move",
                                                 [CAUSE_DISCONNECT] = "by crashing or hanging up",
                                                 [CAUSE_NEVER_CONNECTED] = "by never connecting"};
    int forfeits = 0, as_x = 0, at_once = 0, with_time = 0;
    long first = 0;
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        if (game->cause == cause && graded_game_is_forfeited(game) && !is_explained(sign, game)) {
            first = forfeits++ == 0 ? game->number : first;
            as_x += game->side == SIDE_X;
            at_once += forfeit_has_position(game) && game->end.turns <= game->opening_length;
            with_time += cause == CAUSE_TIMEOUT && game->clock > 10 * gradebook->longest_move;
        }
    }
    if (forfeits == 0) {
        return;
    }
    bool is_one_sided = forfeits >= 10 && (as_x == 0 || as_x == forfeits);
    char summary[REMARK_SUMMARY];
    snprintf(summary, sizeof summary, "forfeits %s", HOW[cause]);
    remarks_add_fault(
        remarks, "forfeits", summary, "It forfeited %d %sgame%s %s, first game %ld.%s%s", forfeits,
        sign->kind != SIGN_NONE ? "more " : "", plural(forfeits), HOW[cause], first,
        !is_one_sided ? ""
        : as_x > 0    ? " It was X in all of them."
                      : " It was O in all of them.",
        at_once == forfeits     ? " It failed on its very first move."
        : with_time == forfeits ? " It had ten times as long as it has ever needed for a move, so "
                                  "it is more likely stuck than slow."
                                : "");
    if (forfeits >= LEAST_MISPLAYS && at_once < forfeits && cause != CAUSE_NEVER_CONNECTED &&
        (cause != CAUSE_TIMEOUT || with_time == forfeits)) {
        remarks_add(remarks,
                    "Put an example to it. Its search may end with no move chosen. " ONE_OF_2(
                        MISTAKE_BEST_SCORE, MISTAKE_UNDO));
    }
}

static bool is_same_bug(const Sign *sign, const Suspect *known) {
    if (known->flaw == FLAW_CELL) {
        return sign->kind == SIGN_ONLY_CELL && (known->members >> sign->detail & 1);
    }
    return (known->flaw == FLAW_OPENING && sign->kind == SIGN_OPENING_BOARD) ||
           (known->flaw == FLAW_FULL_BOARD && sign->kind == SIGN_FULL_BOARD);
}

void remark_on_forfeits(Remarks *remarks, const Gradebook *gradebook, Suspect known) {
    Sign sign = find_sign(gradebook);
    if (sign.kind != SIGN_NONE) {
        remark_on_sign(remarks, &sign, is_same_bug(&sign, &known));
    }
    for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
        if (cause != CAUSE_ILLEGAL_MOVE || sign.kind != SIGN_NONE ||
            find_misplay(gradebook) == NULL) {
            remark_on_rest(remarks, gradebook, &sign, cause);
        }
    }
}
