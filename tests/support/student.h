/* A nine-board agent as a student writes one, in several sound styles and with bugs to plant. */
#ifndef SUPPORT_STUDENT_H
#define SUPPORT_STUDENT_H

#include "common/results/row.h"

typedef enum {
    STYLE_LINES,     /* the textbook line count, and the first of equal moves */
    STYLE_SHUFFLED,  /* the same, and any of equal moves */
    STYLE_CENTRE,    /* counts centres and corners instead */
    STYLE_FIRST,     /* no evaluation at all */
    STYLE_UNHURRIED, /* scores all wins alike, and all losses */
    STYLE_DEEPENING, /* one move deeper for every eight moves played */
    STYLE_COUNT
} Style;

typedef enum {
    BUG_NONE,
    BUG_NO_NEGATION,     /* the reply's score keeps its sign */
    BUG_WIN_SIGN,        /* a win scores as a loss */
    BUG_EVALUATION_SIGN, /* the evaluation is from the wrong side */
    BUG_EVALUATION_FOR_X,
    BUG_LINE, /* line `detail` is missing */
    BUG_OWN_LINE,
    BUG_OPPONENT_LINE,
    BUG_MISTYPED_LINE, /* 3-5-7 is written as the cells `detail` */
    BUG_DIAGONALS,
    BUG_CELL, /* no loop reaches cell `detail` */
    BUG_ROOT_CELL,
    BUG_REPLY_CELL,
    BUG_BOARD,        /* wins in board `detail` go unnoticed */
    BUG_COLOUR,       /* as O it searches for X */
    BUG_SHALLOW,      /* one move less than it means to */
    BUG_PRUNING,      /* the root takes a bound that equals its best score for a score */
    BUG_RANDOM_MOVES, /* one move in `detail` */
    BUG_PANIC         /* any move, once the clock is short */
} Bug;

typedef struct {
    int depth; /* 0 for random moves */
    Style style;
    Bug bug;
    int detail;
} Student;

typedef void GameTaker(const ResultRow *row, void *context);

/* Plays "student" against "opponent" from each opening in turn, with both colours. The times are
 * made up, so that the games depend on the seed alone. */
void student_play_match(const Student *student, const Student *opponent, int games, uint64_t seed,
                        GameTaker *take, void *context);

#endif
