/* Stopping a long command at Ctrl-C with what it has so far. */
#ifndef AGENT_CLI_INTERRUPT_H
#define AGENT_CLI_INTERRUPT_H

#include <stdbool.h>

/* From now on the first Ctrl-C is only noted; a second ends the program. */
void interrupt_catch(void);

bool interrupt_requested(void);

/* The exit status: `otherwise`, unless there was an interruption to tell of. */
int interrupt_status(int otherwise);

#endif
