/* A network in floating point, and how it learns: Adam on the rounded weights' gradient. */
#ifndef TRAIN_MODEL_H
#define TRAIN_MODEL_H

#include "agent/network/weights.h"
#include "common/base/random.h"

/* A position and what the network should say about it. */
typedef struct {
    Board board;
    float chance;             /* of the side to move to win */
    float base;               /* the logit that the value output is added to */
    float size;               /* the logarithm of a proof's size */
    float size_weight;        /* 0 where there is no size to learn */
    float policy[GRID_CELLS]; /* adds up to 1 over the safe moves */
} Sample;

/* Mean errors: divergences for value and policy, the square for size. */
typedef struct {
    double value, policy, size;
} Loss;

typedef struct Model Model;

/* Starts from `start`, or at random if that is NULL. */
Model *model_create(const Weights *start, Random *random);
void model_destroy(Model *model);

/* The integer weights, as of the last step. */
const Weights *model_weights(const Model *model);

/* One step on `count` samples drawn from the pool, each under a random symmetry. */
Loss model_learn(Model *model, const Sample *pool, int pool_size, int count, float rate,
                 Random *random);

#endif
