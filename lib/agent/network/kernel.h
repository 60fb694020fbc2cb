/* The network's arithmetic, once for each instruction set. All give the very same outputs. */
#ifndef AGENT_NETWORK_KERNEL_H
#define AGENT_NETWORK_KERNEL_H

#include "agent/network/weights.h"

typedef struct {
    const char *name;
    bool (*supported)(void);
    void (*run)(const Weights *weights, const Graph *graph, int32_t outputs[NETWORK_OUTPUTS]);
} Kernel;

extern const Kernel KERNEL_AVX2, KERNEL_SSE2, KERNEL_NEON, KERNEL_SIMD128, KERNEL_PORTABLE;

/* The kernels that this machine can run, fastest first; NULL after the last. */
const Kernel *kernel_available(int index);

#endif
