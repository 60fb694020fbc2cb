/* Joins a sandboxed agent to a referee that did not start it, such as the course's, and so takes no
 * handover. A small process takes it instead, and passes the bytes on. */
#ifndef SERVT_PROCESS_RELAY_H
#define SERVT_PROCESS_RELAY_H

/* If `port` is 0, sets it from the command's `-p PORT`. Returns the channel to hand the seat over
 * on (process/handover.h), or -1 if there is no port. */
int relay_start(char **command, int *port);

#endif
