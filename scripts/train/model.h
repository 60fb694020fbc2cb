/* A network in floating point, and how it learns: Adam on the rounded weights' gradient. */
#ifndef TRAIN_MODEL_H
#define TRAIN_MODEL_H

#include "common/base/random.h"
#include "train/architecture.h"

/* A position and what the network should say about it. */
typedef struct {
    Board board;
    float chance;             /* of the side to move to win */
    float base;               /* the logit that the value output is added to */
    float size;               /* the logarithm of a proof's size */
    float size_weight;        /* 0 where there is no size to learn */
    float policy[GRID_CELLS]; /* adds up to 1 over the safe moves */
    float policy_weight;
} Sample;

/* Summed errors: divergences for value and policy, the square for size, and the weighted total
 * that learning makes smaller. */
typedef struct {
    double value, policy, size, total;
} Loss;

typedef struct Model Model;

/* Starts from a weights file's contents, or at random if that is NULL. */
Model *model_create(const Architecture *architecture, const void *start, Random *random);
void model_destroy(Model *model);

/* The contents of the weights file, as of the last step. */
const void *model_weights(const Model *model);

/* Adds a sample, seen under a symmetry, to the loss and to the gradient. */
void model_add_sample(Model *model, const Sample *sample, int symmetry, Loss *loss);

/* The total's derivative by each real weight, in the file's order, summed since the last step. */
const float *model_gradient(const Model *model);

/* Moves the weights against the gradient, and clears it. */
void model_step(Model *model, float rate);

#endif
