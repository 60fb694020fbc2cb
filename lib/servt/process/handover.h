/* How a sandbox, which has a network of its own, gives the referee a way in.
 *
 * Whatever servt starts inherits one end of a Unix socket pair, and SERVT_SEAT names that
 * descriptor and the port. A sandbox says that it is starting, listens on the port inside, and
 * sends the listening sockets out. The referee accepts from them as usual, so no relay adds to the
 * clock. */
#ifndef SERVT_PROCESS_HANDOVER_H
#define SERVT_PROCESS_HANDOVER_H

#include "common/protocol/net.h"

#define HANDOVER_VARIABLE "SERVT_SEAT"

/* Above the descriptors that shell scripts use. */
enum { HANDOVER_DESCRIPTOR = 19 };

typedef enum { HANDOVER_NONE, HANDOVER_STARTING, HANDOVER_READY } HandoverStage;

/* `listener` has no sockets unless the stage is HANDOVER_READY. */
bool handover_send(int channel, HandoverStage stage, const Listener *listener);

/* Waits for a message, and gives HANDOVER_NONE if the channel has ended. Sockets that came with it
 * replace those of `listener`. */
HandoverStage handover_receive(int channel, Listener *listener);

#endif
