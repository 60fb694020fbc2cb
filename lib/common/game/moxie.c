#include "common/game/moxie.h"

#include "common/base/random.h"
#include "common/game/grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SQUARES = 16,
    ALL_SQUARES = 0xffff,
    PASS = SQUARES * SQUARES,
    PIECES = 8,
    TOO_FEW_PIECES = 2,
    PIECE_WEIGHT = 150,
    /* Further than any search looks. Nearer the limit, the turn is part of the position. */
    LIMIT_IN_SIGHT = 255
};

/* The eight directions, and the squares from which a hop that way stays on the board. In
 * hexadecimal, each digit is a rank. */
static const struct {
    int step;
    unsigned hop_starts;
} DIRECTIONS[] = {{-5, 0xcc00}, {-4, 0xff00}, {-3, 0x3300}, {-1, 0xcccc},
                  {1, 0x3333},  {3, 0x00cc},  {4, 0x00ff},  {5, 0x0033}};
enum { DIRECTION_COUNT = sizeof DIRECTIONS / sizeof DIRECTIONS[0] };

static Move move_between(int from, int to) {
    return (Move)(SQUARES * from + to);
}

/* 0 for a placement, 1 for a step, 2 for a hop. */
static int distance(int from, int to) {
    int files = abs(from % 4 - to % 4);
    int ranks = abs(from / 4 - to / 4);
    return files > ranks ? files : ranks;
}

static unsigned empty_squares(const GameState *state) {
    return ALL_SQUARES & ~(state->marks[SIDE_X][0] | state->marks[SIDE_O][0]);
}

static int pieces_left(const GameState *state, Side side) {
    return grid_count(state->marks[side][0]) + state->in_hand[side];
}

static unsigned neighbours(int square) {
    unsigned rank = 1U << square;
    rank |= (rank << 1 & 0xeeee) | (rank >> 1 & 0x7777);
    return rank | rank << 4 | rank >> 4;
}

/* The squares whose neighbour `step` away is in `squares`, edges aside. */
static unsigned behind(unsigned squares, int step) {
    return step > 0 ? squares >> step : squares << -step;
}

static bool has_line(unsigned own) {
    unsigned starts = 0;
    for (int i = DIRECTION_COUNT / 2; i < DIRECTION_COUNT; i++) {
        int step = DIRECTIONS[i].step;
        starts |= DIRECTIONS[i].hop_starts & own & own >> step & own >> 2 * step;
    }
    return starts != 0;
}

static int list_hops(const GameState *state, unsigned hoppers, Move *moves) {
    unsigned enemies = state->marks[side_other(state->side)][0];
    unsigned empty = empty_squares(state);
    int count = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        int step = DIRECTIONS[i].step;
        unsigned starts =
            hoppers & DIRECTIONS[i].hop_starts & behind(enemies, step) & behind(empty, 2 * step);
        for (; starts != 0; starts &= starts - 1) {
            moves[count++] = move_between(grid_first(starts), grid_first(starts) + 2 * step);
        }
    }
    return count;
}

static int list_quiet_moves(const GameState *state, Move *moves) {
    unsigned empty = empty_squares(state);
    int count = 0;
    for (unsigned to = state->in_hand[state->side] > 0 ? empty : 0; to != 0; to &= to - 1) {
        moves[count++] = move_between(grid_first(to), grid_first(to));
    }
    for (unsigned from = state->marks[state->side][0]; from != 0; from &= from - 1) {
        for (unsigned to = neighbours(grid_first(from)) & empty; to != 0; to &= to - 1) {
            moves[count++] = move_between(grid_first(from), grid_first(to));
        }
    }
    return count;
}

static void start(GameState *state) {
    *state =
        (GameState){.side = SIDE_X, .in_hand = {PIECES, PIECES}, .focus = -1, .last_square = -1};
}

static int legal_moves(const GameState *state, Move moves[GAME_MAX_MOVES]) {
    if (state->outcome != OUTCOME_NONE) {
        return 0;
    }
    unsigned hoppers = state->focus >= 0 ? 1U << state->focus : state->marks[state->side][0];
    int count = list_hops(state, hoppers, moves);
    if (count == 0) {
        count = list_quiet_moves(state, moves);
    }
    if (count == 0) {
        moves[count++] = PASS;
    }
    return count;
}

/* Returns whether the same piece must hop again. */
static bool move_piece(GameState *state, int from, int to) {
    Side enemy = side_other(state->side);
    bool hop = distance(from, to) == 2;
    uint16_t *own = &state->marks[state->side][0];
    *own = (*own & ~(1U << from)) | 1U << to;
    state->in_hand[state->side] -= from == to;
    state->last_square = (int8_t)to;
    if (hop) {
        state->marks[enemy][0] &= ~(1U << (from + to) / 2);
    }
    if (has_line(*own) || (hop && pieces_left(state, enemy) <= TOO_FEW_PIECES)) {
        state->outcome = outcome_win_for(state->side);
        return false;
    }
    Move next_hops[DIRECTION_COUNT];
    return hop && list_hops(state, 1U << to, next_hops) > 0;
}

static void play(GameState *state, Move move) {
    if (move != PASS && move_piece(state, move / SQUARES, move % SQUARES)) {
        state->focus = state->last_square;
        return;
    }
    state->focus = -1;
    state->side = side_other(state->side);
    if (++state->turns == MOXIE_TURN_LIMIT && state->outcome == OUTCOME_NONE) {
        state->outcome = OUTCOME_DRAW;
    }
}

static Cause ending(const GameState *state) {
    if (state->outcome == OUTCOME_DRAW) {
        return CAUSE_TURN_LIMIT;
    }
    return has_line(state->marks[side_other(state->side)][0]) ? CAUSE_TRIPLE : CAUSE_CAPTURES;
}

/* Exchanges the squares in `mask` with those `gap` above, in each 16-bit board of `boards`. */
static uint64_t exchange(uint64_t boards, uint64_t mask, int gap) {
    uint64_t differences = (boards ^ boards >> gap) & mask * 0x100010001;
    return boards ^ differences ^ differences << gap;
}

/* Every position gets a value of its own, seen from the side to move. */
static uint64_t canonical_hash(const GameState *state) {
    Side enemy = side_other(state->side);
    uint64_t image = state->marks[state->side][0] | (uint64_t)state->marks[enemy][0] << 16 |
                     (state->focus >= 0 ? 1ULL << (32 + state->focus) : 0);
    uint64_t least = image;
    for (int i = 0; i < GRID_SYMMETRIES / 2; i++) { /* Two mirrors in turn give all eight. */
        image = exchange(exchange(image, 0x5555, 1), 0x3333, 2);
        least = image < least ? image : least;
        image = exchange(exchange(image, 0x0a0a, 3), 0x00cc, 6);
        least = image < least ? image : least;
    }
    int turns_left = MOXIE_TURN_LIMIT - state->turns;
    uint64_t rest = state->in_hand[state->side] | state->in_hand[enemy] << 4 |
                    (turns_left < LIMIT_IN_SIGHT ? turns_left : LIMIT_IN_SIGHT) << 8;
    return random_mix(least | rest << 48);
}

static int evaluate(const GameState *state) {
    int lead = pieces_left(state, state->side) - pieces_left(state, side_other(state->side));
    return PIECE_WEIGHT * lead;
}

static void move_text(Move move, char text[GAME_MOVE_TEXT]) {
    if (move == PASS) {
        stpcpy(text, "pass");
        return;
    }
    int from = move / SQUARES;
    int to = move % SQUARES;
    if (from != to) {
        *text++ = (char)('a' + from % 4);
        *text++ = (char)('1' + from / 4);
        *text++ = distance(from, to) == 2 ? 'x' : '-';
    }
    *text++ = (char)('a' + to % 4);
    *text++ = (char)('1' + to / 4);
    *text = '\0';
}

/* The square that the two characters name, or -1. */
static int read_square(const char *text) {
    int file = tolower((unsigned char)text[0]) - 'a';
    int rank = text[1] - '1';
    return file >= 0 && file < 4 && rank >= 0 && rank < 4 ? 4 * rank + file : -1;
}

static bool demand_capture(const GameState *state, const Move *hops, int count, Error *error) {
    error_set(error, state->focus >= 0 ? "the same piece must keep capturing:"
                                       : "a capture is compulsory:");
    for (int i = 0; error != NULL && i < count; i++) {
        char text[GAME_MOVE_TEXT];
        move_text(hops[i], text);
        error_set(error, "%s%s %s", error->text, i > 0 ? " or" : "", text);
    }
    return false;
}

/* Says why `text` is none of the legal moves. */
static bool refuse(const GameState *state, const char *text, const Move *moves, int count,
                   Error *error) {
    size_t length = strlen(text);
    bool placement = length == 2;
    bool travels = length == 5 && strchr("-xX", text[2]) != NULL;
    int from = placement || travels ? read_square(text) : -1;
    int to = travels ? read_square(text + 3) : from;
    if (from < 0 || to < 0) {
        return error_set(error, "a move is like b2, b2-c3 or a1xc3, on squares a1 to d4");
    }
    if (moves[0] != PASS && distance(moves[0] / SQUARES, moves[0] % SQUARES) == 2) {
        return demand_capture(state, moves, count, error);
    }
    char mover = side_letter(state->side);
    if (travels && (state->marks[state->side][0] >> from & 1) == 0) {
        return error_set(error, "%c has no piece on %.2s", mover, text);
    }
    if ((empty_squares(state) >> to & 1) == 0) {
        return error_set(error, "%s is taken", text + length - 2);
    }
    if (placement) {
        return error_set(error, "%c has no piece left in hand", mover);
    }
    return error_set(error, text[2] == '-' ? "a step goes to an adjacent square"
                                           : "a capture hops over one adjacent enemy piece");
}

static bool parse_move(const GameState *state, const char *text, Move *move, Error *error) {
    Move moves[GAME_MAX_MOVES] = {PASS};
    int count = legal_moves(state, moves);
    for (int i = 0; i < count; i++) {
        char name[GAME_MOVE_TEXT];
        move_text(moves[i], name);
        if (strcasecmp(text, name) == 0) {
            *move = moves[i];
            return true;
        }
    }
    return refuse(state, text, moves, count, error);
}

static void draw(const GameState *state, char text[GAME_DRAWING_TEXT]) {
    for (int rank = 3; rank >= 0; rank--) {
        *text++ = ' ';
        *text++ = (char)('1' + rank);
        for (int square = 4 * rank; square < 4 * rank + 4; square++) {
            *text++ = ' ';
            *text++ = game_mark_letter(state, 0, square, square == state->last_square);
        }
        *text++ = '\n';
    }
    snprintf(text, 64, "   a b c d\n in hand: X %d, O %d\n\n", state->in_hand[SIDE_X],
             state->in_hand[SIDE_O]);
}

const Game MOXIE = {
    .name = "moxie",
    .layout = {.boards_across = 1,
               .cells_across = 4,
               .rows_upward = true,
               .cell_names = "a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3 a4 b4 c4 d4"},
    .start = start,
    .legal_moves = legal_moves,
    .play = play,
    .ending = ending,
    .canonical_hash = canonical_hash,
    .evaluate = evaluate,
    .move_text = move_text,
    .parse_move = parse_move,
    .draw = draw,
};
