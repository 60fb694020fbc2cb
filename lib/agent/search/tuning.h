/* Every hand-set number of the evaluation and the search. scripts/tune tests others in matches. */
#ifndef AGENT_SEARCH_TUNING_H
#define AGENT_SEARCH_TUNING_H

#include "agent/search/settings.h"

/* Depths are in sixteenths of a move, so that a reduction can be a fraction of one. */
enum { ONE_PLY = 16, TUNING_SCALE = 1024 };

/* clang-format off */

/* The line count. The network corrects this very sum, so retrain it after a change here. */
#define TUNING_LINE_WEIGHTS(X)                                                                     \
    /* For each side and board. */                                                                 \
    X(open_one, 26)          /* a line with one own mark and two empty cells */                    \
    X(threat_corner, 510)    /* two in a row, by the kind of board */                              \
    X(threat_edge, 460)                                                                            \
    X(threat_centre, 510)                                                                          \
    X(safe_threat, 42)       /* a move there would make a threat and not lose at once */           \
    /* For the side to move, on the board in play. */                                              \
    X(tempo, 85)                                                                                   \
    X(safe_move, 2)          /* for each */                                                        \
    X(can_threaten, 95)      /* with a safe move */                                                \
    X(can_block, 230)        /* a threat, with a safe move */

/* The search: with the line count alone, and with the network. A reduction is in depth units for
 * each TUNING_SCALE points. */
#define TUNING_SEARCH_VALUES(X)                                                                    \
    X(aspiration, 190, 40)     /* the first window, either side of the last score */               \
    X(history_prior, 230, 50)  /* added to the prior of a move that always cuts off */             \
    X(killer_prior, 50, 20)    /* and of the one that last did */                                  \
    X(prior_reduction, 340, 240) /* as a move's prior trails the best */                             \
    X(late_reduction, 680, 400)  /* each move before it counts as 64 points */                       \
    X(lead_reduction, 12, 90) /* as the static score exceeds the window */                        \
    X(trail_reduction, 1, 12) /* as it falls short */                                             \
    X(prune_depth, 58, 72)     /* a move reduced this far below zero is skipped */

/* clang-format on */

typedef struct {
#define TUNING_FIELD(name, ...) int name;
    TUNING_LINE_WEIGHTS(TUNING_FIELD)
    TUNING_SEARCH_VALUES(TUNING_FIELD)
#undef TUNING_FIELD
} Tuning;

static inline Tuning tuning_default(EvalKind eval) {
#define TUNING_WEIGHT(name, value) .name = (value),
#define TUNING_LINES(name, lines, learned) .name = (lines),
#define TUNING_LEARNED(name, lines, learned) .name = (learned),
    const Tuning lines = {TUNING_LINE_WEIGHTS(TUNING_WEIGHT) TUNING_SEARCH_VALUES(TUNING_LINES)};
    const Tuning learned = {TUNING_LINE_WEIGHTS(TUNING_WEIGHT)
                                TUNING_SEARCH_VALUES(TUNING_LEARNED)};
    return eval == EVAL_LINES ? lines : learned;
}

#endif
