/* Notices that this process was not running for a while: Ctrl-Z, SIGSTOP, a frozen container or a
 * laptop's sleep. The clocks ran on meanwhile, and no agent should be charged for that. */
#ifndef SERVT_PROCESS_PAUSE_H
#define SERVT_PROCESS_PAUSE_H

/* A number that changes at every pause: compare it before and after whatever is timed. The first
 * call starts the watch. Safe in threads. */
long pause_count(void);

#endif
