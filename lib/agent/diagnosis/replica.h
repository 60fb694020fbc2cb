/* A whole agent as a student writes one: negamax with pruning and an evaluation that counts lines.
 * It may be given a bug. */
#ifndef AGENT_DIAGNOSIS_REPLICA_H
#define AGENT_DIAGNOSIS_REPLICA_H

#include "agent/diagnosis/suspect.h"

enum { REPLICA_EVALUATIONS = 7 }; /* The first is the textbook's. */
enum { WORTH_OF_WIN = 1000 };     /* as a FLAW_WIN_WORTH: more than any evaluation */

/* Ways to write a sound search, which change what some bugs do. */
enum {
    MANNER_CENTRE_FIRST = ORDER_CENTRE_FIRST,
    MANNER_FAIL_HARD = 2,    /* It returns alpha or beta in place of a score outside them. */
    MANNER_FRESH_WINDOW = 4, /* The root does not pass its best score down as alpha. */
    MANNER_ALL = 7
};

typedef struct {
    int evaluation;
    unsigned manners;
} ReplicaStyle;

/* The moves that it may play: more than one where they tie. */
unsigned replica_moves(const Suspect *suspect, ReplicaStyle style, const GameState *state,
                       int depth);

#endif
