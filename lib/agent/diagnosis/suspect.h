/* A bug that an agent may have, acted out: which moves could a search with that bug play?
 *
 * Unless an evaluation is given, only wins and losses are followed. Where a bug's effect depends on
 * details that differ between programs, the result is left in doubt. */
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
    FLAW_FIRST_ONLY,    /* only the first move, in the order `detail`, is tried */
    FLAW_LATER_MOVE,    /* a move may displace a better one that came before it in that order */
    FLAW_EARLIER_MOVE,  /* a move may stand against a better one that comes after it */

    FLAW_FIRST_MOVE, /* the first move may stand against all */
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

typedef struct {
    Flaw flaw;
    unsigned plies;
    unsigned members; /* one bit each */
    int detail;
    /* A false line counts in every board, not only the one in play. A first mark is forgotten. A
     * line that should win loses. */
    bool variant;
    int pair_worth; /* If not 0, leaves score so much for each open two, and 1 for each open one. */
} Suspect;

/* `game` is the decision's. The result is never empty. */
unsigned suspect_moves(const Suspect *suspect, const Decision *decision, const GradedGame *game,
                       int depth);

#endif
