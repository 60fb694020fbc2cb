#include "agent/cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_bool interrupted; /* Atomic, as any of a search's threads may take the signal. */

static void note_interruption(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = note_interruption,
                               .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
}

bool interrupt_requested(void) {
    return interrupted;
}

int interrupt_status(int otherwise) {
    return interrupted ? 128 + SIGINT : otherwise;
}
