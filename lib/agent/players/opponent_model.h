/* Play against a fallible opponent, for positions that best play would lose.
 *
 * The model is a network that has learned from games against such opponents which reply they play,
 * and how often they go on to win. Our moves are rated by the chance to expect (expectimax). */
#ifndef AGENT_PLAYERS_OPPONENT_MODEL_H
#define AGENT_PLAYERS_OPPONENT_MODEL_H

#include "agent/search/eval.h"

typedef struct {
    Evaluator *evaluator; /* ours, with its network */
    Network network;      /* the model's */
    uint64_t nodes;       /* spent so far */
} OpponentModel;

/* The opponent's score that the model's value corrects, with the opponent to move. */
int opponent_base_score(Evaluator *evaluator, const Node *node);

/* Our chance with the opponent to move, looking so many of its choices ahead. */
double opponent_expect(OpponentModel *model, const Node *node, int replies);

/* The same with us to move: the best of our likeliest moves. */
double opponent_expect_of_own_move(OpponentModel *model, const Node *node, int replies);

/* A lure is a move that gives the opponent chances to go wrong. This gives each safe move a bonus
 * for the search, in about 10 nodes for no reply and 150 for one. */
void opponent_rate_lures(OpponentModel *model, const Node *root, int replies,
                         int bonus[GRID_CELLS]);

#endif
