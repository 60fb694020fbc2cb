/* The network of weights.h in floating point: its errors on a sample, and their gradient. */
#ifndef TRAIN_BACKPROP_H
#define TRAIN_BACKPROP_H

#include "agent/network/weights.h"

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

typedef float RealMatrix[NETWORK_CHANNELS][NETWORK_CHANNELS]; /* by input, then output */
WEIGHTS_DECLARE(Real, float, float, float);

typedef struct {
    alignas(64) RealParameters weights;
    alignas(64) RealParameters transposed; /* only its matrices are set */
    alignas(64) RealParameters gradient;
    int layers;
} RealNetwork;

/* Adds the sample to the loss and to the gradient. */
void backprop_sample(RealNetwork *network, const Sample *sample, Loss *loss);

#endif
