/* A neural network that is ready to run. It has no state, so threads can share one. weights.h says
 * how it works. */
#ifndef AGENT_NETWORK_NETWORK_H
#define AGENT_NETWORK_NETWORK_H

#include "agent/network/kernel.h"

/* Built in: the evaluation's correction, and the solver's two guides. */
const Weights *network_play_weights(void);
const Weights *network_guide_weights(void);
const Weights *network_endgame_weights(void);

typedef struct {
    const Weights *weights;
    const Kernel *kernel;
} Network;

/* With the fastest kernel. */
static inline Network network_of(const Weights *weights) {
    graph_init();
    return (Network){weights, kernel_available(0)};
}

/* Outputs are in units of 1 / OUTPUT_ONE. */
static inline void network_run(const Network *network, const Graph *graph,
                               int32_t outputs[NETWORK_OUTPUTS]) {
    network->kernel->run(network->weights, graph, outputs);
}

/* The mover must not be able to win at once. */
static inline void network_evaluate(const Network *network, const Board *board,
                                    int32_t outputs[NETWORK_OUTPUTS]) {
    Graph graph = graph_of(board);
    network_run(network, &graph, outputs);
}

#endif
