/* Finds the value of each position of a game, and so its mistakes.
 *
 * A review is a series of short searches. Which comes next depends only on what the earlier ones
 * found, never on the clock or on how much effort is allowed. So the same effort always gives the
 * same review, and more effort goes on from there and keeps every proof. */
#ifndef AGENT_ANALYSIS_REVIEW_H
#define AGENT_ANALYSIS_REVIEW_H

#include "agent/analysis/analyst.h"
#include "common/game/position.h"

/* A review is repeatable only with one thread and tables of one size, which must fit the page. */
enum { REVIEW_HASH_MB = 64 };

typedef enum {
    MISTAKE_NONE,
    MISTAKE_ESTIMATED, /* the mover's expectation fell from a half or more, by a quarter or more */
    MISTAKE_PROVEN     /* a win became a draw or a loss, or a draw a loss */
} Mistake;

typedef struct {
    GameState state; /* in which the move was made */
    Move move;
    /* Both for the mover. Where `best` has a line, it starts with the best move found. */
    Verdict best;
    Verdict played;
    Mistake mistake;

    /* Private. */
    uint64_t estimate_nodes; /* the limit of the position's last estimate */
    Move refuted[GAME_MAX_MOVES];
    int refuted_count;
    Move tested;         /* the better move that the solver last tried to refute */
    uint64_t test_nodes; /* spent on that */
    bool tested_move_stands;
} ReviewedMove;

typedef struct {
    const Position *game;
    int count;
    /* In order. One more, with only `state` and `best`, stands for the last position. */
    ReviewedMove *moves;
    uint64_t nodes;

    /* Private. */
    Analyst *analyst;
    uint64_t estimate_nodes, test_nodes; /* parts of `nodes` */
    unsigned proof_steps;
} Review;

/* The nodes that a review of so many seconds gets, on any machine. */
uint64_t review_effort(double seconds);

/* Gives a first verdict on each move from the index `first` on, but for the dealt ones. The game,
 * finished or not, is past its dealt moves. It and the analyst outlive the review. */
bool review_start(Review *review, const Position *game, int first, Analyst *analyst, Error *error);

/* Searches until the review has had `nodes` in all, or is settled. The budget only interrupts. */
void review_continue(Review *review, uint64_t nodes, const Budget *budget);

/* Whether more effort would change nothing. */
bool review_is_settled(const Review *review);

/* The move to play in place of a mistake, or NO_MOVE if none is known yet. */
Move review_better_move(const ReviewedMove *move);

/* The move's place among all the game's moves, from 0. */
int review_index_of(const Review *review, const ReviewedMove *move);

/* The move's turn, from 1, as people count moves. */
static inline int review_number_of(const ReviewedMove *move) {
    return move->state.turns + 1;
}

/* Leaves it zeroed. */
void review_free(Review *review);

#endif
