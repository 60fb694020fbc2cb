/* Every hand-set number of the evaluation and the search, in one table. */
#ifndef ENGINE_TUNING_H
#define ENGINE_TUNING_H

/* Depths are in sixteenths of a move, so that a reduction can be a fraction of one. */
enum { ONE_PLY = 16 };

/* clang-format off */
#define TUNING_TABLE(X)                                                                            \
    /* The line count, for each side and board. */                                                 \
    X(open_one, 20)            /* a line with one own mark and two empty cells */                  \
    X(threat_corner, 150)      /* two in a row, by the kind of board */                            \
    X(threat_edge, 130)                                                                            \
    X(threat_centre, 170)                                                                          \
    /* For the side to move, on the board in play. */                                              \
    X(safe_move, 15)                                                                               \
    /* The search. */                                                                              \
    X(aspiration, 40)          /* half the width of the root's first window */                     \
    X(late_move_reduction, 6)  /* for each move searched before this one */
/* clang-format on */

typedef struct {
#define TUNING_FIELD(name, value) int name;
    TUNING_TABLE(TUNING_FIELD)
#undef TUNING_FIELD
} Tuning;

#define TUNING_VALUE(name, value) .name = (value),
#define TUNING_DEFAULT ((Tuning){TUNING_TABLE(TUNING_VALUE)})

#endif
