/* The one interface through which the referee, matches and generic players see a game. */
#ifndef COMMON_GAME_GAME_H
#define COMMON_GAME_GAME_H

#include "common/base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum {
    GAME_MAX_MOVES = 96,    /* legal moves in one position */
    GAME_MOVE_TEXT = 8,     /* one move as text, with its NUL */
    GAME_DRAWING_TEXT = 512 /* one drawn board, with its NUL */
};

typedef enum { SIDE_X, SIDE_O } Side;
typedef enum { OUTCOME_NONE, OUTCOME_X_WINS, OUTCOME_O_WINS, OUTCOME_DRAW } Outcome;

/* Why a game ended. */
typedef enum {
    CAUSE_TRIPLE,
    CAUSE_FULL_BOARD,
    CAUSE_CAPTURES,   /* the loser has too few pieces left */
    CAUSE_TURN_LIMIT, /* a draw */
    CAUSE_TIMEOUT,    /* This and the rest are forfeits, which the referee decides. */
    CAUSE_ILLEGAL_MOVE,
    CAUSE_DISCONNECT,
    CAUSE_NEVER_CONNECTED,
    CAUSE_COUNT
} Cause;

/* A game's own code for a move: never negative. */
typedef int16_t Move;
enum { NO_MOVE = -1 };

/* Plain data, copied freely. Only a game's rules file gives meaning to the last four fields. */
typedef struct {
    Side side;            /* to move; a side may move several times running */
    Outcome outcome;      /* OUTCOME_NONE while the game goes on */
    int turns;            /* completed by both sides together */
    uint16_t marks[2][9]; /* by side and board, one bit a cell */
    uint8_t in_hand[2];   /* pieces not yet placed */
    int8_t focus;         /* where the next move is bound to be made, or -1 */
    int8_t last_square;   /* where the last move ended, or -1 */
} GameState;

/* How `marks` lie on a page: a square of boards, each a square of cells, both numbered row by row.
 * `last_square` counts cells board by board. With several boards, `focus` is the one to play in. */
typedef struct {
    int boards_across;
    int cells_across;
    bool rows_upward;       /* the first row of cells is at the bottom */
    const char *cell_names; /* separated by spaces; a move's text ends with the cell it reaches */
} Layout;

typedef struct {
    const char *name;
    Layout layout;
    int dealt_moves;   /* how many first moves the referee makes, at random */
    int cell_moves;    /* if every move is one of so many cells, coded from 0; otherwise 0 */
    bool single_digit; /* every move is one digit, so a position needs no separators */

    void (*start)(GameState *state);
    /* Fills `moves` and returns their number: 0 exactly when the game is over. */
    int (*legal_moves)(const GameState *state, Move moves[GAME_MAX_MOVES]);
    /* The move must be legal. */
    void (*play)(GameState *state, Move move);
    /* Why a finished game is over. NULL if every win is a triple and every draw a full board. */
    Cause (*ending)(const GameState *state);
    /* Equal for positions that a symmetry maps to each other, and for no others but by a 2^-64
     * chance. For the small games' search to prove exactly, it must be one-to-one, as it is for
     * tic-tac-toe and Moxie. */
    uint64_t (*canonical_hash)(const GameState *state);
    /* A rough score for the side to move, within +-10000. */
    int (*evaluate)(const GameState *state);
    void (*move_text)(Move move, char text[GAME_MOVE_TEXT]);
    /* Reads one legal move of an unfinished game, or says why it is none, without quoting it. */
    bool (*parse_move)(const GameState *state, const char *text, Move *move, Error *error);
    /* Plain lines of text, with the last move in lower case. */
    void (*draw)(const GameState *state, char text[GAME_DRAWING_TEXT]);
    /* The state as General Game Playing sentences, one a line. NULL without such a description. */
    void (*describe)(const GameState *state, FILE *out);
} Game;

static inline Side side_other(Side side) {
    return side == SIDE_X ? SIDE_O : SIDE_X;
}

static inline char side_letter(Side side) {
    return side == SIDE_X ? 'X' : 'O';
}

static inline Outcome outcome_win_for(Side side) {
    return side == SIDE_X ? OUTCOME_X_WINS : OUTCOME_O_WINS;
}

static inline bool cause_is_forfeit(Cause cause) {
    return cause >= CAUSE_TIMEOUT;
}

/* The enumerator's name in lower case: "triple", "full_board", ..., "never_connected". */
const char *cause_name(Cause cause);
bool cause_parse(const char *name, Cause *cause);

/* The cells of the winner's three in a row, one bit each, on the board of `last_square`. 0 unless
 * the game was won that way. */
unsigned game_winning_line(const Game *game, const GameState *state);

/* Perft, the usual check of a game's rules: the number of sequences of `depth` legal moves. A
 * finished game is not extended. */
uint64_t perft_count(const Game *game, const GameState *state, int depth);

/* How `draw` shows a cell: X, O or a dot, in lower case if the last move ended there. */
static inline char game_mark_letter(const GameState *state, int board, int cell, bool last) {
    if (state->marks[SIDE_X][board] >> cell & 1) {
        return last ? 'x' : 'X';
    }
    if (state->marks[SIDE_O][board] >> cell & 1) {
        return last ? 'o' : 'O';
    }
    return '.';
}

#endif
