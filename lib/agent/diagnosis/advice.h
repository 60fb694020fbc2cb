/* The classic mistakes, each with where to look. Where play cannot tell a few of them apart, a
 * verdict lists those few, the likeliest first. */
#ifndef AGENT_DIAGNOSIS_ADVICE_H
#define AGENT_DIAGNOSIS_ADVICE_H

#define ONE_OF_2(a, b) "Look for these mistakes, in this order. (1) " a " (2) " b
#define ONE_OF_3(a, b, c) ONE_OF_2(a, b) " (3) " c
#define ONE_OF_4(a, b, c, d) ONE_OF_3(a, b, c) " (4) " d

#define MISTAKE_UNCALLED "The search is not called, or its best move is not the one that is sent."
#define MISTAKE_DEPTH                                                                              \
    "The search stops too soon. Print how many moves have been made where it stops."
#define MISTAKE_LATE_WIN_TEST                                                                      \
    "The search tests its depth before it tests for a win, so a line made by its last move goes "  \
    "unseen."
#define MISTAKE_WIN_TEST                                                                           \
    "The test for a win does not ask about the side that has just moved, in the board just "       \
    "played in."
#define MISTAKE_PAST_WIN "The search, or its tree, plays on after a win, where it should stop."
#define MISTAKE_WIN_WORTH                                                                          \
    "A win does not score above everything that the evaluation can return, or a loss below."
#define MISTAKE_NEXT_BOARD                                                                         \
    "The search or playout stays in the same board, where it should go to the board with the "     \
    "number of the cell just played."
#define MISTAKE_MARKS                                                                              \
    "The search places its own mark for the opponent's moves too, or never changes sides."
#define MISTAKE_TURN                                                                               \
    "The turn does not pass after its first move, so the search or playout starts with the same "  \
    "side again."
#define MISTAKE_SIGN                                                                               \
    "A score is not negated, or min and max are not swapped, exactly once for each move."
#define MISTAKE_TREE_SIGN                                                                          \
    "A node of a Monte Carlo tree does not count wins for the side that moved into it."
#define MISTAKE_RATE "A Monte Carlo search works out its rate of wins by integer division."
#define MISTAKE_BEST_NOT_KEPT "The best score is not updated with the best move."
#define MISTAKE_BEST_SCORE                                                                         \
    "The best score or alpha starts at 0, or is not reset to minus infinity before each deeper "   \
    "search."
#define MISTAKE_WINDOW                                                                             \
    "Pruning stops a loop too soon. Negamax must pass down (-beta, -alpha), neither may be "       \
    "global, and a loop may stop only when alpha >= beta."
#define MISTAKE_BOUND                                                                              \
    "A later move replaces the best with >=, not >. After a cut-off, an equal score is only a "    \
    "bound, not a tie."
#define MISTAKE_UNDO                                                                               \
    "A move is not taken back, perhaps only at a cut-off or a win, or the copy of the board is "   \
    "not a deep one."
#define MISTAKE_TABLE                                                                              \
    "A table of positions gives wrong scores. Its key must cover every mark and the board in "     \
    "play, and an entry must keep its depth and whether it is a bound."
#define MISTAKE_LOOP                                                                               \
    "The loop over moves returns from inside, or keeps the last score in place of the best."

/* For an agent that plays like a much shallower search. */
#define SHALLOW_MISTAKES                                                                           \
    ONE_OF_4(MISTAKE_DEPTH, MISTAKE_BEST_SCORE, MISTAKE_NEXT_BOARD, MISTAKE_WINDOW)

#define HELPFUL_ADVICE                                                                             \
    "Its search seems to choose for the opponent what is best for itself. Check that min and max " \
    "take turns. In a Monte Carlo tree, each node must count wins for the side that moved into "   \
    "it."

#endif
