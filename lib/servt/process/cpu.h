/* A CPU that one game holds, so that no agent's threads slow another game. All the servts on a
 * machine share the claims. Only Linux can keep a process on a CPU; elsewhere no claim is held. */
#ifndef SERVT_PROCESS_CPU_H
#define SERVT_PROCESS_CPU_H

#include <stdbool.h>

typedef struct {
    bool held; /* false if every CPU that we may use was taken */
    int number;
    int lock;
} CpuClaim;

void cpu_claim(CpuClaim *claim);
void cpu_release(CpuClaim *claim);

/* Keeps this process, and all that it starts, on the CPU. `claim` may be NULL. Async-signal-safe.
 */
void cpu_confine(const CpuClaim *claim);

#endif
