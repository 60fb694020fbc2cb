/* A bug that an agent may have, acted out: which moves could a search with that bug play?
 *
 * Only wins and losses are followed. Where a bug's effect depends on details that differ between
 * programs, the result is left in doubt. Some bugs need an evaluation: replica.h acts those out. */
#ifndef AGENT_DIAGNOSIS_SUSPECT_H
#define AGENT_DIAGNOSIS_SUSPECT_H

#include "agent/diagnosis/gradebook.h"

typedef enum {
    FLAW_NONE,
    FLAW_LINE,          /* lines `members` are missing, and the cells `detail`, if any, are one */
    FLAW_CELL,          /* cells `members` are never tried */
    FLAW_BOARD,         /* lines in boards `members` go unnoticed */
    FLAW_WIN_TEST,      /* no line is noticed */
    FLAW_PAST_WIN,      /* wins are tested only at the leaves, `detail` moves deep */
    FLAW_FULL_BOARD,    /* any full board is a draw */
    FLAW_WIN_ELSEWHERE, /* the test for a win looks at the next board */
    FLAW_NEXT_BOARD,    /* the reply is sought in board cell + `detail`, or with 0 in the same */
    FLAW_SAME_BOARD,    /* moves that keep play in their board are misjudged */
    FLAW_HELPFUL,       /* the opponent chooses what is best for the agent */
    FLAW_MARKS,         /* the wrong side's marks are played */
    FLAW_OPENING,       /* as side `detail`, the first marks `members` have the wrong owner */
    FLAW_COLOUR,        /* as side `detail`, anything may happen */
    FLAW_STAGE,         /* from move `detail` on, anything may happen */
    FLAW_TURN,          /* the turn does not pass to the other side */
    FLAW_NEGATION,      /* a score is not negated */
    FLAW_UNDO,          /* a move is not taken back */
    FLAW_WIN_WORTH,     /* a win is worth only `detail` halves of an open two */
    FLAW_FROM_ZERO,     /* the best score starts at 0 */
    FLAW_LAST_ONLY,     /* the last move counts, not the best */
    FLAW_WINDOW,        /* alpha and beta are negated but not swapped */

    /* The flaws of order, which come last. */
    FLAW_FIRST_ONLY,   /* only the first move, in the order `detail`, is tried */
    FLAW_LATER_MOVE,   /* a move may displace a better one that came before it in that order */
    FLAW_EARLIER_MOVE, /* a move may stand against a better one that comes after it */
    FLAW_FIRST_MOVE,   /* the first move may stand against all */
    FLAW_COUNT
} Flaw;

/* The plies of the search at which a flaw acts, one bit each. The agent's own move is ply 0. */
enum {
    PLIES_ALL = 0xffff,
    PLIES_ROOT = 0x0001,
    PLIES_OWN = 0x5555,
    PLIES_OPPONENT = 0xaaaa,
    PLIES_INNER = PLIES_ALL & ~PLIES_ROOT,
    PLIES_OWN_INNER = PLIES_OWN & ~PLIES_ROOT
};

typedef enum { ORDER_NATURAL, ORDER_CENTRE_FIRST, ORDER_COUNT } MoveOrder;
extern const int8_t MOVE_ORDERS[ORDER_COUNT][GRID_CELLS];

enum { AGENT, OPPONENT }; /* the roles in a search */

typedef struct {
    Flaw flaw;
    unsigned plies;
    unsigned members; /* one bit each */
    int detail;
    /* The flaw's other form:
     * - LINE: a false line counts in every board, not only the one in play;
     * - OPENING: a first mark is forgotten;
     * - NEGATION: the score of the winning move itself is right;
     * - UNDO: a move stays only at a cut-off;
     * - WINDOW: alpha and beta are swapped but not negated;
     * - LATER_MOVE: any move that seems to tie may be played, not only the last. */
    bool variant;
} Suspect;

static inline Flaw suspect_flaw_at(const Suspect *suspect, int ply) {
    return suspect->plies >> ply & 1 ? suspect->flaw : FLAW_NONE;
}

static inline int suspect_next_board(const Suspect *suspect, int board, int cell, int ply) {
    if (suspect_flaw_at(suspect, ply) != FLAW_NEXT_BOARD) {
        return cell;
    }
    return suspect->detail == 0 ? board : (cell + suspect->detail) % GRID_CELLS;
}

/* The first of these cells in that order, or the last, as a bit. */
unsigned order_first(unsigned cells, int order);
unsigned order_last(unsigned cells, int order);

/* `game` is the decision's. The result is never empty. */
unsigned suspect_moves(const Suspect *suspect, const Decision *decision, const GradedGame *game,
                       int depth);

#endif
