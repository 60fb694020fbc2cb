/* How a network learns: real weights move by the gradient at their rounded values, which are what
 * the engine will use. Muon moves the matrices, and Adam the rest. */
#ifndef TRAIN_MODEL_H
#define TRAIN_MODEL_H

#include "common/base/random.h"
#include "train/backprop.h"

typedef struct {
    RealNetwork rounded; /* give this to `backprop_sample` */
    RealParameters values, momentum, variance;
    int steps;
} Model;

/* Each starts a zeroed model. */
void model_randomize(Model *model, int layers, Random *random);
void model_load(Model *model, const Weights *weights);

/* As of the last step. */
void model_save(const Model *model, Weights *weights);

/* Moves the weights against the gradient, and clears it. */
void model_step(Model *model, float rate);

#endif
