#include "servt/process/cpu.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#ifdef __linux__

/* The lock is an abstract socket's name, which needs no file and is freed when its holder dies. */
static bool take(int lock, int number) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "nineboard-cpu-%d", number);
    return bind(lock, (struct sockaddr *)&name, sizeof name) == 0;
}

void cpu_claim(CpuClaim *claim) {
    /* Each search starts after the last claim, so that a replay leaves a busy CPU behind. */
    static atomic_int last;
    *claim = (CpuClaim){.lock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int i = 1, start = atomic_load(&last); i <= CPU_SETSIZE; i++) {
        claim->number = (start + i) % CPU_SETSIZE;
        if (CPU_ISSET(claim->number, &allowed) && take(claim->lock, claim->number)) {
            atomic_store(&last, claim->number);
            claim->held = true;
            return;
        }
    }
    close(claim->lock);
}

void cpu_confine(const CpuClaim *claim) {
    if (claim != NULL && claim->held) {
        cpu_set_t only;
        CPU_ZERO(&only);
        CPU_SET(claim->number, &only);
        sched_setaffinity(0, sizeof only, &only);
    }
}

#else

void cpu_claim(CpuClaim *claim) {
    *claim = (CpuClaim){0};
}

void cpu_confine(const CpuClaim *claim) {
    (void)claim;
}

#endif

void cpu_release(CpuClaim *claim) {
    if (claim->held) {
        close(claim->lock);
    }
    claim->held = false;
}
