/* The caps on what a sandbox holds, as its process 1 enforces them.
 *
 * Memory is measured and not limited with `ulimit`, which counts what is only reserved, and so
 * would stop Java, AddressSanitizer and NumPy. */
#ifndef SERVT_PROCESS_CAPS_H
#define SERVT_PROCESS_CAPS_H

#include "common/base/error.h"

#include <sys/types.h>

enum { CAP_TASKS = 512, CAP_MEMORY_MEGABYTES = 4096, CAP_FILE_MEGABYTES = 512 };

/* fork(), after which the kernel itself refuses the child more processes and threads than the cap,
 * if it can count those of the sandbox alone. */
pid_t caps_fork(void);

/* Fails, saying which, if the sandbox is over a cap. */
bool caps_check(Error *error);

#endif
