/* Every hand-set number of the nine-board engine's evaluation, search, time budget and opponent
 * model, and of the player that joins them. Those of the solver are in solver/tuning.h.
 *
 * The first two lists can change at run time, so that scripts/tune can try others in matches. */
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
 * each TUNING_SCALE points, and a share is out of TUNING_SCALE. */
#define TUNING_SEARCH_VALUES(X)                                                                    \
    X(aspiration, 190, 30)       /* the first window, either side of the last score */             \
    X(iteration, 16, 24)         /* the depth that makes the main line about one move longer */    \
    X(history_prior, 230, 230)   /* added to the prior of a move that always cuts off */           \
    X(killer_prior, 50, 0)       /* and of the one that last did */                                \
    X(forced_cost, 0, 18)        /* the depth that a forced move takes */                          \
    X(move_cost, 16, 5)          /* that any other takes at least */                               \
    X(doubt_cost, 0, 22)         /* and besides, for a rival as likely as the best move */         \
    X(prior_reduction, 340, 320) /* as a move's prior trails the best */                           \
    X(late_reduction, 680, 0)    /* each move before it counts as POINTS_PER_RANK */               \
    X(lead_reduction, 12, 186)   /* as the expected score exceeds the window */                    \
    X(trail_reduction, 1, 7)     /* as it falls short */                                           \
    X(prune_depth, 74, 131)      /* a move reduced this far below zero is skipped */               \
    X(table_share, 0, 768)       /* a shallow table entry's, in the expected score */              \
    X(static_share, 0, 72)       /* the static score's, in a searched position's score */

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

/* The forcing search in the evaluation. Retrain the network after a change to these too. */
enum {
    FORCING_LEAST_THREATS = 3, /* with fewer, one position in a thousand has such a win */
    FORCING_WIN_LOGITS = 9,    /* what a win adds to the line count */
    FORCING_MOVE_LOGITS = 6    /* and its first move's prior */
};

/* The search. */
enum {
    ASPIRATION_FROM_DEPTH = 4, /* shallower iterations take the whole window */
    POINTS_PER_RANK = 64,      /* what each earlier move counts for in a late-move reduction */
    RIVAL_MARGIN = 480,        /* a move whose prior trails the best by this much is no rival */
    RIVALS_CROWDING = 3,       /* any number of rivals cost at most this many times `doubt_cost` */
    HISTORY_INERTIA = 8        /* a cutoff takes a move's history 1 / this of the way to the top */
};

/* The time budget. Between strong players the result is proven by about DECIDED_BY_MARKS, and moves
 * are instant from there on, so the time goes to the moves before it. */
enum { DECIDED_BY_MARKS = 20, FEWEST_MOVES_AHEAD = 3 };
static const double TIME_RESERVE_SECONDS = 0.3;    /* any machine can stall for this long */
static const double TIME_RESERVE_SHARE = 0.05;     /* of the clock, besides */
static const double TIME_OVERHEAD_SECONDS = 0.006; /* what a move costs beyond its search */
static const double TIME_LEAST_SECONDS = 0.001;
static const double TIME_RESERVE_DIP = 0.2;  /* share of a clock below the reserve, for a move */
static const double TIME_MOST_TARGETS = 2.5; /* a proof of a won game may take this many targets */
static const double TIME_MOST_SHARE = 0.6;   /* and this share of what is above the reserve */

/* A crowded machine. A lag is one wait for a CPU, and the reserve grows by TIME_RESERVE_LAGS of
 * them. A search on several threads ends with a wait for each, so it needs TIME_LAGS_FOR_THREADS
 * above the reserve. */
enum { TIME_RESERVE_LAGS = 4, TIME_LAGS_FOR_THREADS = 50 };
static const double LOAD_TIME_SLICE = 0.004; /* the scheduler's, in seconds */
static const double LOAD_MEMORY = 0.8; /* each move leaves this share of the earlier ones' weight */
static const double LOAD_WAKING_SHARE = 0.2; /* of a lag, for a process that has been asleep */
/* With a shorter initial time, a crowded machine can spend all of it on clearing huge pages. */
static const double TIME_FOR_HUGE_PAGES = 15;

/* Lures weaken play in an equal game against an opponent that does not err. So they start when the
 * static score first falls below LURE_BEHIND, as O's does at once; if it then recovers, the
 * opponent is one that errs. They rest while it is above LURE_AHEAD. */
enum { LURE_BEHIND = -200, LURE_AHEAD = 400 };

/* A lure is these shares of the opponent model's value, and of the slip to expect. */
static const double LURE_MODEL_WEIGHT = 0.4, LURE_SLIP_WEIGHT = 0.8;

/* Looking for slips takes this share of a move, in about LURE_SEARCHES short searches. */
static const double LURE_SHARE = 0.25;
static const double LURE_NODES_PER_SECOND = 1e6;
enum {
    LURE_SEARCHES = 20,
    LURE_MOST_SEARCHES = 50, /* no further move is begun after so many */
    LURE_LEAST_NODES = 50,   /* for each, or none is made */
    LURE_MOST_NODES = 20000, /* for each */
    LURE_MARGIN = 150,       /* a move that trails the best by more is not worth it */
    LURE_CLEAR_SCORE = 1600, /* a larger score says no more */
    LURE_MOST_SLIP = 1000
};
static const double LURE_SHARPNESS = 1.5;   /* multiplies the logits of the model's replies */
static const double LURE_LEAST_ODDS = 0.15; /* of a reply that is searched, against the likeliest */
static const double LURE_SCORE_PER_LOGIT = 150; /* of a fallible opponent's chance to win */

/* O's opening is its first four moves. Given a seed, it varies among those whose scores are within
 * OPENING_VARIETY of the best. */
enum { OPENING_MARKS = 8, OPENING_VARIETY = 30 };

/* X follows the book only if the move after its end will afford the solver this many nodes, which
 * is what the prover allowed the dearest end position. */
enum { BOOK_FINISHING_NODES = 4000000, BOOK_USUAL_END_MARKS = 12 };

/* The solver's part of a move's time or nodes; more once it has proven the game won. */
static const double PLAYER_SOLVER_SHARE = 0.25;
static const double PLAYER_SOLVER_SHARE_WHEN_WON = 0.9;

/* The tables are sized for what one move fills, since far larger ones are only slower. A usual move
 * takes the increment and this share of the initial time. */
static const double PLAYER_USUAL_CLOCK_SHARE = 0.1;
static const double PLAYER_NODES_PER_SECOND = 5e6;
static const double PLAYER_TABLE_BYTES_PER_NODE = 40;
enum { PLAYER_LEAST_HASH_MB = 3 };

/* Alpha-beta's table gets one of this many parts of the memory. The solver gains more from it. */
enum { HASH_PARTS = 3 };

#endif
