/* A nine-board agent as a student writes one, in several sound styles and with bugs to plant. */
#ifndef SUPPORT_STUDENT_H
#define SUPPORT_STUDENT_H

#include "common/results/row.h"

/* Any of these may be combined. With none, it is alphabeta:DEPTH. */
typedef enum {
    STYLE_SHUFFLED = 1 << 0,     /* tries its own moves in a random order */
    STYLE_CENTRE_FIRST = 1 << 1, /* tries the centre, then corners, then edges */
    STYLE_UNHURRIED = 1 << 2,    /* scores all wins alike, and all losses */
    STYLE_DEEPENING = 1 << 3,    /* one move deeper for every twelve moves played */
    STYLE_FAIL_HARD = 1 << 4,    /* returns alpha or beta in place of a score outside them */
    STYLE_SQUARES = 1 << 5,      /* counts centres and corners instead of lines */
    STYLE_TWOS = 1 << 6,         /* gives open twos ten times the weight */
    STYLE_NO_EVALUATION = 1 << 7,
    STYLE_SAMPLING = 1 << 8 /* no search, but `detail` random playouts for each move */
} Style;

typedef enum {
    BUG_NONE,
    BUG_NO_NEGATION,     /* the reply's score keeps its sign */
    BUG_WIN_SIGN,        /* a win scores as a loss */
    BUG_ALWAYS_MAX,      /* the opponent chooses what is best for the agent */
    BUG_EVALUATION_SIGN, /* the evaluation is from the wrong side */
    BUG_EVALUATION_FOR_X,
    BUG_BLOCKED_LINES, /* the evaluation counts lines that cannot be completed */
    BUG_LINE,          /* line `detail` is missing */
    BUG_OWN_LINE,
    BUG_OPPONENT_LINE,
    BUG_MISTYPED_LINE, /* 3-5-7 is written as the cells `detail` */
    BUG_DIAGONALS,
    BUG_CELL, /* no loop reaches cell `detail` */
    BUG_ROOT_CELL,
    BUG_REPLY_CELL,
    BUG_BOARD,           /* wins in board `detail` go unnoticed */
    BUG_PAST_WIN,        /* only the evaluation sees a win */
    BUG_WIN_ELSEWHERE,   /* the next board is tested for a win */
    BUG_FULL_BOARD,      /* any full board is a draw */
    BUG_SAME_BOARD,      /* the search stays in one board */
    BUG_OWN_MARKS,       /* it plays its own marks for both sides */
    BUG_OPENING,         /* as X, it takes its first mark for O's */
    BUG_COLOUR,          /* as O it searches for X */
    BUG_SHALLOW,         /* one move less than it means to */
    BUG_TIES,            /* the root takes a bound that equals its best score for a score */
    BUG_WINDOW,          /* alpha and beta are negated but not swapped */
    BUG_MOVE_AS_SCORE,   /* the search returns its best move */
    BUG_BEST_FROM_ZERO,  /* the root's best score starts at 0 */
    BUG_CUT_SHORT,       /* one search in four stops after a few moves */
    BUG_TURN,            /* after its first move it moves again */
    BUG_ROOT_STAYS,      /* the root does not take its moves back */
    BUG_CUT_OFF_STAYS,   /* nor does any level at a cut-off */
    BUG_SMALL_WIN,       /* a win scores `detail` */
    BUG_SLOW_WIN,        /* a later win scores more */
    BUG_INNER_BOARD,     /* below the root, the search stays in one board */
    BUG_LAST_SCORE,      /* below the root, the last score counts as the best */
    BUG_DEEP_BEST,       /* every level sets the move to send */
    BUG_FORGETS_OWN,     /* its own moves are not recorded */
    BUG_FROM_CELL_0,     /* it sends cells from 0 to 8 */
    BUG_RANDOM_MOVES,    /* one move in `detail` */
    BUG_RANDOM_LATE,     /* from move `detail` on */
    BUG_SILENT_WHEN_LOST /* it sends no move if every move loses */
} Bug;

typedef struct {
    int depth; /* 0 for random moves */
    unsigned style;
    Bug bug;
    int detail;
} Student;

typedef void GameTaker(const ResultRow *row, void *context);

/* Plays "student" from each opening in turn, with both colours. The opponent is named alphabeta:N
 * if it is that, and otherwise "opponent". */
void student_play_match(const Student *student, const Student *opponent, int games, uint64_t seed,
                        GameTaker *take, void *context);

#endif
