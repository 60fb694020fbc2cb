/* Finds the mistakes of a game. */
#ifndef AGENT_ANALYSIS_REVIEW_H
#define AGENT_ANALYSIS_REVIEW_H

#include "agent/analysis/analyst.h"
#include "agent/analysis/explanation.h"
#include "common/game/position.h"

typedef enum {
    MISTAKE_NONE,
    MISTAKE_ESTIMATED, /* the mover's expectation fell by a quarter of a point or more */
    MISTAKE_PROVEN     /* a win became a draw or a loss, or a draw a loss */
} Mistake;

typedef struct {
    GameState state; /* in which the move was made */
    Move move;
    /* Both for the mover. Where `best` has a line, it starts with the best move found. */
    Verdict best;
    Verdict played;
    Mistake mistake;
    /* Why it is bad. A move that was no mistake may still have a fact, such as losing at once. */
    Explanation explanation;
    Verdict refutation; /* of a mistake: `played`, with the fullest line known */
} ReviewedMove;

typedef struct {
    const Position *game;
    int count;
    ReviewedMove *moves; /* those after the dealt moves, in order */
    Verdict end;         /* on the last position, for its side to move */
    /* The last mistake, if it left the mover behind and the mover went on to lose; or NULL. */
    const ReviewedMove *losing_move;
    /* The loser's first move of those that, to the end, were all made in proven losses; or NULL. */
    const ReviewedMove *lost_from;
    uint64_t nodes;
} Review;

/* Reviews a game, finished or not, that is past its dealt moves and outlives the review.
 * Every move gets a verdict, however shallow, even once the budget is spent. */
bool review_game(Review *review, const Position *game, Analyst *analyst, const Budget *budget,
                 Error *error);

void review_free(Review *review);

#endif
