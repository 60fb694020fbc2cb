/* A neural network that is ready to run. Threads can share one. weights.h says how it works. */
#ifndef AGENT_NETWORK_NETWORK_H
#define AGENT_NETWORK_NETWORK_H

#include "agent/network/kernel.h"
#include "common/base/memory.h"

/* Built in: the evaluation's correction, the solver's two guides, and the opponent model. */
const Weights *network_play_weights(void);
const Weights *network_guide_weights(void);
const Weights *network_endgame_weights(void);
const Weights *network_opponent_weights(void);

typedef struct {
    const Weights *weights;
    const Kernel *kernel;
    /* Of outputs, as a search that deepens meets most positions again. It may be empty. Zero it
     * when the weights change. */
    Memory cache;
    /* Sets the outputs of a position that needs no guess, or returns false. May be NULL. */
    bool (*shortcut)(const Board *board, int32_t outputs[NETWORK_OUTPUTS]);
} Network;

/* With the fastest kernel, and no cache. */
static inline Network network_of(const Weights *weights) {
    graph_init();
    return (Network){.weights = weights, .kernel = kernel_available(0)};
}

/* Outputs are in units of 1 / OUTPUT_ONE. This uses neither the cache nor the shortcut. */
static inline void network_run(const Network *network, const Graph *graph,
                               int32_t outputs[NETWORK_OUTPUTS]) {
    network->kernel->run(network->weights, graph, outputs);
}

/* The mover must not be able to win at once. */
void network_evaluate(const Network *network, const Board *board, int32_t outputs[NETWORK_OUTPUTS]);

/* Starts to fetch the cached outputs of the positions after those moves. Needs a cache. */
void network_prefetch(const Network *network, const Board *board, unsigned moves);

#endif
